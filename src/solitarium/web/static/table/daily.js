/** Whether others may still be dealt a game's cards today, so that no review or winning line of it is given. @param {{day: string | null}} game */
export const isSealed = ({ day }) => Boolean(day && day >= new Date().toISOString().slice(0, 10));
