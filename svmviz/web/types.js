// The shapes of the JSON that Python sends and expects: see svmviz/scene and board/setup.py.

/**
 * @typedef {[number, number]} Point
 * @typedef {[number, number, number, number]} Bounds left, right, bottom, top
 * @typedef {"plus" | "minus" | "erase" | "flip"} Tool
 */

/**
 * @typedef {object} Data
 * @property {Point[]} points
 * @property {number[]} labels
 * @property {[string, string]} axes
 * @property {[string, string]} classes
 * @property {Bounds} window
 * @property {boolean} stretched
 * @property {object | null} standardised
 * @property {{name: string} | null} recipe
 * @property {"lesson" | "example" | "user"} origin
 */

/**
 * @typedef {object} Scene
 * @property {number} version
 * @property {string} lesson
 * @property {Data} data
 * @property {Record<string, unknown>} params
 * @property {Record<string, Point>} handles
 * @property {string[]} hidden
 */

/** @typedef {(scene: Scene) => Scene} Edit */

/**
 * @typedef {{role: string, index?: number[] | null}} Marked
 * @typedef {Marked & {kind: "polygons" | "curves", parts: Point[][]}} Paths
 * @typedef {Marked & {kind: "segments", start: Point[], end: Point[]}} Segments
 * @typedef {Marked & {kind: "dots" | "bars", at: Point[]}} Dots
 * @typedef {Marked & {kind: "badges", index: number[]}} Badges
 * @typedef {Marked & {kind: "field", window: Bounds, columns: number, shades: string, smooth: boolean, xs: number[] | null, ys: number[] | null}} Field
 * @typedef {Marked & {kind: "label", at: Point, text: string, toward: Point, gap: number}} Label
 * @typedef {Marked & {kind: "handle", name: string, title: string}} Handle
 * @typedef {Marked & {kind: "pick", at: Point, title: string, path: string, value: number}} Pick
 * @typedef {Paths | Segments | Dots | Badges | Field | Label | Handle | Pick} Mark
 */

/**
 * @typedef {{title: string, log: boolean, ticks: "any" | "whole" | "none"}} Axis
 * @typedef {{name: string, title: string, later: true}} Later
 * @typedef {{title: string, values: number[]}} Column
 * @typedef {{name: string, columns: Column[]}} Table
 * @typedef {{path: string, axis: 0 | 1, limits: Point, per_pixel: number | null, whole: boolean, power: number}} Drag
 * @typedef {object} Panel
 * @property {string} name
 * @property {string} title
 * @property {Bounds} window
 * @property {Mark[]} marks
 * @property {Axis} x
 * @property {Axis} y
 * @property {boolean} equal
 * @property {string} note
 * @property {Drag[]} drags
 */

/**
 * @typedef {{path: string, beside: string, mark: number | null, band: Point | null, mark_title: string, span: Point | null}} SliderNote
 * @typedef {object} Frame
 * @property {string} sentence
 * @property {Mark[]} board
 * @property {{name: string, label: string, shown: string, value: string}[]} readouts
 * @property {(Panel | Table | Later)[]} panels
 * @property {Column[]} columns
 * @property {SliderNote[]} slider_notes
 * @property {{lesson: string, text: string} | null} link
 * @property {string[] | null} looks
 * @property {Panel | null} stage
 * @property {string} trust
 * @property {number | null} progress
 * @property {string[] | null} proof
 */

/**
 * @typedef {{id: number, scene: Scene, window?: Bounds, draft?: boolean, action?: string, stop?: boolean, task?: Task, notation?: string}} Request
 * @typedef {{kind: string, name?: string, number: number, answers?: Record<string, string>, solved: boolean}} Task
 * @typedef {{passed: boolean, reason: string, unreadable: boolean}} Verdict
 * @typedef {object} Reply
 * @property {number | null} id
 * @property {boolean} waiting
 * @property {Frame | null} frame
 * @property {Scene | null} scene
 * @property {Verdict | null} verdict
 * @property {boolean} out_of_time
 * @property {string | null} error
 * @property {boolean} final
 */

/**
 * @typedef {object} Slider
 * @property {"slider"} kind
 * @property {string} path
 * @property {string} symbol
 * @property {string} title
 * @property {[number, number]} span
 * @property {[number, number]} limits
 * @property {number | null} step
 * @property {boolean} whole
 * @property {boolean} infinite
 * @property {boolean} playable
 * @property {number} seconds
 * @property {boolean} stepper
 * @property {boolean} marked
 * @property {Conditions} when
 * @property {string} action
 */

/**
 * @typedef {object} Choice
 * @property {"choice"} kind
 * @property {string} path
 * @property {string} title
 * @property {{title: string, value: any}[]} options
 * @property {string} swaps_with
 * @property {Conditions} when
 * @property {string} action
 */

/**
 * @typedef {Record<string, string[]>} Conditions
 * @typedef {{kind: string} & Record<string, any>} Kernel
 * @typedef {{key: string, title: string, kind: string, limits: Point, options: {title: string, value: string}[]}} Setting
 * @typedef {{title: string, group: string, template: Kernel, settings: Setting[]}} Block
 * @typedef {object} Builder
 * @property {"builder"} kind
 * @property {string} path
 * @property {Block[]} blocks
 * @property {string[]} operands
 * @property {number} most_blocks
 * @property {Conditions} when
 */

/**
 * @typedef {object} Look
 * @property {string} colour
 * @property {number} width
 * @property {number} fill
 * @property {string} dash
 * @property {"circle" | "square" | "diamond" | "cross" | "tag"} shape
 * @property {number} radius
 * @property {boolean} arrow
 * @property {number} opacity
 */

/**
 * @typedef {Slider | Choice | Builder} Control
 * @typedef {{name: string, title: string}} Named
 * @typedef {Named & {family: string, credit: string, points: Point[], labels: number[]}} Example
 * @typedef {object} Setup
 * @property {string} title
 * @property {string} summary
 * @property {string} notation
 * @property {Guide} guide
 * @property {string} statements
 * @property {string} try_this
 * @property {Scene} opening
 * @property {boolean} follows
 * @property {boolean} wide
 * @property {Control[]} controls
 * @property {(Named & {when: Conditions})[]} actions
 * @property {Named[]} scenes
 * @property {(Named & {roles: string[]})[]} layers
 * @property {number} point_limit
 * @property {[number, number]} coordinate_limits
 * @property {Record<string, number>} file_limits in bytes
 * @property {string} table_limits
 * @property {Data} blank
 * @property {{name: string}} recipe
 * @property {Example[]} examples
 * @property {Record<string, Control[]>} example_controls
 * @property {Record<string, Record<string, string>>} palettes
 * @property {Record<string, Look>} looks
 */

/**
 * See board/guide_setup.py. Its scenes hold only what differs from the lesson's opening.
 * @typedef {{start: Partial<Scene>, solution: Partial<Scene>, text: string}} Posed
 * @typedef {object} Guide
 * @property {(Named & Posed & {ask: string, then: string, guesses: {text: string, fault: string}[]})[]} steps
 * @property {(Named & {hint: string, problems: (Posed & {answers: Record<string, string> | null})[]})[]} exercises
 * @property {{title: string, claim: string} | null} proof
 * @property {{title: string, caption: string, start: Partial<Scene>}[]} scenes
 * @property {Named[]} lessons
 * @property {string | null} previous
 * @property {string | null} next
 */

/**
 * See board/importing.py.
 * @typedef {object} Preview
 * @property {Record<string, any>} choices
 * @property {string[]} sheets
 * @property {string[]} columns
 * @property {number[]} numeric
 * @property {string[][]} rows
 * @property {number} row_count
 * @property {[string, number][]} classes
 * @property {string[]} notes
 * @property {number} point_count
 * @property {Data | null} data
 * @property {Data | null} sample
 * @property {string | null} error
 * @property {boolean} asks_mark
 */

/**
 * What Streamlit hands to the component.
 * @typedef {object} Component
 * @property {ShadowRoot} parentElement
 * @property {{base: string, assets: string, setup: string, reply: string | null}} data
 * @property {(name: string, value: unknown) => void} setStateValue
 */

/**
 * A piece of the page. `draw` runs on every animation frame that follows a change.
 * @typedef {{element: HTMLElement, draw: () => void}} Part
 */

export {};
