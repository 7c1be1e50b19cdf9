/**
 * Whether others may still be dealt a game's cards, today or in its room's round, so that no review
 * or winning line of it is given.
 * @param {{day: string | null, room?: {closed: boolean} | null}} game
 */
export const isSealed = ({ day, room }) =>
  Boolean(room?.closed || (day && day >= new Date().toISOString().slice(0, 10)));
