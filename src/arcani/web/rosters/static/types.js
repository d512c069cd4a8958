/** The shapes that the roster's routes answer with. /openapi.json has them in full. */

/**
 * @typedef {object} Figure
 * @property {number} id
 * @property {string} name
 * @property {string} language
 * @property {number} points
 * @property {{ skill: string, name: string, level: number }[]} skills
 * @property {string} wounds
 * @property {boolean} shaken
 * @property {boolean} retired
 * @property {boolean} in_play
 * @property {string[]} condition
 * @property {string} race
 * @property {string} weapon
 * @property {string} grade
 * @property {string} notes
 */

/**
 * @typedef {object} Action
 * @property {string} key
 * @property {string} name
 * @property {number | null} difficulty
 * @property {string | null} skill
 * @property {boolean} physical
 * @property {boolean} needs_language
 * @property {boolean} spoken
 * @property {boolean} blind
 */

/**
 * @typedef {object} Rules
 * @property {number} die
 * @property {string} language
 * @property {number} starting_points
 * @property {string} starting_points_origin
 * @property {Action[]} actions
 * @property {Record<string, number>} difficulties
 * @property {Record<string, number>} awards
 */

/**
 * @typedef {object} Roster
 * @property {string} name
 * @property {number} revision
 * @property {boolean} read_only
 * @property {Rules} rules
 * @property {string[]} languages
 * @property {Figure[]} figures
 * @property {Entry[]} log
 * @property {Entry[]} questions
 */

/**
 * @typedef {object} Entry
 * @property {number} number
 * @property {string} day
 * @property {string} kind
 * @property {string} text
 * @property {boolean} undone
 * @property {number | null} about
 * @property {CheckMade[]} checks
 * @property {string | null} belief
 */

/**
 * @typedef {object} CheckMade
 * @property {string} name
 * @property {number} roll
 * @property {boolean} success
 * @property {boolean} real
 * @property {string} working
 * @property {string} consequence
 */

/**
 * @typedef {object} Attempt
 * @property {string} action
 * @property {string | null} [difficulty]
 * @property {string | null} [language]
 * @property {string | null} [skill]
 * @property {boolean} [physical]
 * @property {boolean} [waive_speak]
 */

/**
 * @typedef {object} DieNeeded
 * @property {string} name
 * @property {string} needs
 * @property {number | null} lowest
 * @property {{ text: string, chance: string, origin: string }[]} steps
 * @property {string} success
 * @property {string} failure
 */

/**
 * @typedef {object} Odds
 * @property {Attempt} attempt
 * @property {string} title
 * @property {string} needs
 * @property {string} chance
 * @property {string} origin
 * @property {DieNeeded[]} checks
 */

/**
 * @typedef {object} Purchase
 * @property {string} skill
 * @property {string} name
 * @property {number} level
 * @property {number} cost
 * @property {{ action: string, before: string, after: string }[]} gains
 * @property {string | null} forbidden
 */

/**
 * @typedef {object} Card
 * @property {Figure} figure
 * @property {Odds[]} actions
 * @property {Purchase[]} purchases
 * @property {{ day: string, text: string }[]} history
 */

export {};
