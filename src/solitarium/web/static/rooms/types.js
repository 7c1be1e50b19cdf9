/**
 * What the API tells of a room.
 *
 * @typedef {object} Choices
 * @property {string} game
 * @property {number | null} [level]
 * @property {number | null} [goal]
 * @property {string | null} [deck]
 * @property {string | null} [number]
 * @property {number | null} [minutes]
 * @property {boolean | string[]} [help]
 * @property {boolean} [together]
 * @property {boolean} [hide_values]
 *
 * @typedef {object} Room
 * @property {string} code
 * @property {boolean} is_owner
 * @property {boolean} locked
 * @property {string} expires
 * @property {number} rounds
 * @property {number} round
 * @property {string} title
 * @property {"waiting" | "playing" | "ended"} state
 * @property {number | null} starts_in
 * @property {Choices} choices
 * @property {string[]} forbidden
 *
 * @typedef {Room & {is_member: boolean, links: string[]}} Invitation
 *
 * @typedef {object} Standing
 * @property {number} id
 * @property {string} nickname
 * @property {number | null} place
 * @property {"playing" | "won" | "lost" | "skipped" | "absent"} status
 * @property {number} score
 * @property {number} moves
 * @property {boolean} assisted
 * @property {number} seconds
 * @property {{operations: Record<string, number>, lines: string[] | null} | null} mistakes
 *
 * @typedef {Room & {you: number | null, game: string | null, seconds_left: number | null, players: Standing[]}} Board
 */

export {};
