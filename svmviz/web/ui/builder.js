// Builds a kernel as a tree of blocks, which Python describes.
/** @import { Needs } from "../state/needs.js" */
/** @import { Builder, Kernel, Part, Setting } from "../types.js" */
import { button, html, watcher } from "../dom.js";
import { format, parse, rootOf, rounded } from "../numbers.js";
import { getAt, withAt } from "../state/paths.js";
import { phrase, spokenName } from "../texts.js";

const MOST_NUMBERS = 9;

/**
 * @param {Needs<"notices" | "scenes" | "editor">} needs
 * @param {Builder} spec
 * @returns {Part}
 */
export function builder({ notices, scenes, editor }, spec) {
  const element = html("div", {
    class: "builder",
    role: "group",
    "aria-label": "The kernel, block by block",
  });
  const newShape = watcher();
  /** @type {(() => void)[]} */
  let updates = [];

  const operandsOf = (/** @type {Kernel} */ kernel) => spec.operands.filter((key) => key in kernel);
  /** @type {(kernel: Kernel) => string[]} */
  const kindsIn = (kernel) => [
    kernel.kind,
    ...operandsOf(kernel).flatMap((key) => kindsIn(getAt(kernel, key))),
  ];

  /**
   * @param {string} path
   * @param {Kernel} template
   */
  function become(path, template) {
    const old = getAt(scenes.current, path);
    const [needed, had] = [operandsOf(template), operandsOf(old)];
    // A sum becomes a product of the same two; anything else goes inside the new block.
    const kept =
      needed.length === 2 && had.length === 2
        ? { left: old.left, right: old.right }
        : { [needed[0]]: old };
    const kernel = needed.length ? { ...template, ...kept } : template;
    if (
      kindsIn(getAt(withAt(scenes.current, path, kernel), spec.path)).length <= spec.most_blocks
    ) {
      editor.changeControl({ path }, kernel);
    } else notices.warn(`A kernel may have at most ${spec.most_blocks} blocks.`);
  }

  /**
   * @param {string} path
   * @param {Setting} setting
   */
  function field(path, { title, kind, limits, options, power }) {
    // The box shows a power of the kernel's own number, such as γ = 1/σ².
    const toShown = (/** @type {number} */ value) =>
      power === 1 ? value : rounded(value ** power, 6);
    const [low, high] = limits.map(toShown).sort((one, other) => one - other);
    const list = html(
      "select",
      {},
      ...options.map((option) => new Option(option.title.plain, String(option.value))),
    );
    const input =
      kind === "choice" ? list : html("input", { type: "text", class: kind, autocomplete: "off" });
    const changed = watcher();
    updates.push(() => {
      const value = getAt(scenes.current, path);
      if (changed(value))
        input.value =
          kind === "choice"
            ? value
            : [value]
                .flat()
                .map((v) => format(toShown(v)))
                .join(" ");
    });
    input.onchange = () => {
      const numbers = input.value
        .trim()
        .split(/[,;]?\s+/)
        .map(parse);
      const inRange = numbers.every(
        (v) => v >= low && v <= high && (kind !== "whole" || Number.isInteger(v)),
      );
      const counted =
        kind === "numbers"
          ? numbers.length <= MOST_NUMBERS && numbers.some(Boolean)
          : numbers.length === 1;
      if (kind === "choice") editor.changeControl({ path }, input.value);
      else if (inRange && counted)
        editor.changeControl({ path }, kind === "numbers" ? numbers : rootOf(numbers[0], power));
      else {
        const several = `up to ${MOST_NUMBERS} numbers with spaces between, not all zero, each`;
        const what = { numbers: several, whole: "a whole number", number: "a number" }[kind];
        notices.warn(
          `${title.plain} must be ${what} from ${format(low)} to ${format(high, 1)}, not “${input.value}”.`,
        );
      }
      changed.forget(); // so that the box shows the value again, in place of what was refused
    };
    input.ariaLabel = spokenName(title);
    return html("label", {}, phrase(title), input);
  }

  /**
   * @param {string} path
   * @param {number} depth
   * @returns {HTMLElement[]}
   */
  function rows(path, depth) {
    const kernel = getAt(scenes.current, path);
    const kind = html("select", {
      "aria-label": `Block at depth ${depth + 1}`,
      "data-block": path,
    });
    for (const label of new Set(spec.blocks.map(({ group }) => group))) {
      const members = spec.blocks.filter(({ group }) => group === label);
      kind.append(
        html(
          "optgroup",
          { label },
          ...members.map(({ title, template }) => new Option(title, template.kind)),
        ),
      );
    }
    kind.value = kernel.kind;
    kind.onchange = () => {
      become(path, spec.blocks[kind.selectedIndex].template);
      kind.value = getAt(scenes.current, path).kind;
    };
    const { settings } = spec.blocks[kind.selectedIndex];
    const row = html(
      "div",
      { class: "row" },
      kind,
      ...settings.map((setting) => field(`${path}.${setting.key}`, setting)),
    );
    row.style.marginLeft = `${18 * depth}px`;
    const operands = operandsOf(kernel).map((key) => `${path}.${key}`);
    if (operands.length) {
      const name = "Remove this block and keep its first part";
      const unwrap = () => editor.changeControl({ path }, getAt(scenes.current, operands[0]));
      row.append(button({ "aria-label": name, title: name }, unwrap, "×"));
    }
    return [row, ...operands.flatMap((operand) => rows(operand, depth + 1))];
  }

  function draw() {
    if (newShape(String(kindsIn(getAt(scenes.current, spec.path))))) {
      const focused = element.querySelector("select:focus")?.getAttribute("data-block");
      updates = [];
      element.replaceChildren(...rows(spec.path, 0));
      for (const list of element.querySelectorAll("select"))
        if (focused && list.dataset.block === focused) list.focus();
    }
    for (const update of updates) update();
  }

  return { element, draw };
}
