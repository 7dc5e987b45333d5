// The list of sheets, and a sheet's own page: the ID, what is done, and the hand-in.
/** @import { Answer, ItemSetup, SheetSetup } from "../types.js" */
/** @import { Homework } from "./homework.js" */
import { button, html, setText, trusted } from "../dom.js";
import { messageOf } from "../files/requests.js";
import { asMarks, isBegun, joined, tally } from "./answers.js";
import { BrowserKeeper } from "./browser-keeper.js";
import { downloadHandIn, readHandIn } from "./hand-in.js";

/**
 * @param {Homework} homework
 * @param {AbortSignal} leaving
 */
export function overview(homework, leaving) {
  const { sheet, warning } = homework;
  return html(
    "div",
    { class: "page reference homework" },
    sheet ? html("p", { class: "eyebrow" }, "Homework") : "",
    html("h1", {}, sheet?.title ?? "Homework"),
    warning ? html("p", { class: "message fault", role: "alert" }, warning) : "",
    sheet ? sheetBody(homework, sheet, leaving) : listOfSheets(homework),
  );
}

/** @param {Homework} homework */
function listOfSheets(homework) {
  const { sheets } = homework.page;
  if (!sheets.length) return html("p", { class: "prose" }, "No homework has been set here.");
  const rows = sheets.map((sheet) => {
    const { marks, outOf } = tally(sheet, new BrowserKeeper(sheet.name).read());
    const standing = html("span", { class: "marks" }, `${marks} of ${asMarks(outOf)}`);
    return html("li", {}, homework.linkTo({ sheet }, {}, html("b", {}, sheet.title), standing));
  });
  return html("ul", { class: "sheet-list" }, ...rows);
}

/**
 * @param {Homework} homework
 * @param {SheetSetup} sheet
 * @param {AbortSignal} leaving
 */
function sheetBody(homework, sheet, leaving) {
  const { keeper } = homework;
  const changing = html("div", { class: "sheet" });
  const news = html("p", { class: "message", role: "status" });

  /** @type {(text: string, isFault?: boolean) => void} */
  function say(text, isFault = false) {
    setText(news, text);
    news.classList.toggle("fault", isFault);
  }

  /** @param {string} student */
  function choose(student) {
    if (keeper instanceof BrowserKeeper) keeper.chooseStudent(student);
    draw();
    /** @type {HTMLElement | null} */ (changing.querySelector("input, a"))?.focus();
  }

  /** @param {File} file */
  async function restore(file) {
    say("Reading the file…");
    try {
      const { student, answers } = await readHandIn(file, homework);
      choose(student);
      keeper.write(joined(keeper.read(), answers));
      draw();
      say(keeper.problem || `The work of “${student}” is restored.`, Boolean(keeper.problem));
    } catch (error) {
      say(`“${file.name}” cannot be used. ${messageOf(error)}`, true);
    }
  }

  function draw() {
    const { student, isPlatform, problem } = keeper;
    const change = isPlatform ? "" : button({ class: "plain" }, () => choose(""), "Change the ID");
    const parts = student
      ? [
          html("p", { class: "row" }, html("span", {}, "For ", html("b", {}, student)), change),
          listOfExercises(homework, sheet),
          handingIn(homework, sheet),
        ]
      : [idForm(homework.page.longest_id, choose)];
    changing.replaceChildren(...parts, isPlatform ? "" : restoring(restore));
    say(problem, true);
  }

  addEventListener("storage", () => keeper.student && draw(), { signal: leaving });
  draw();
  return html("div", {}, trusted("div", { class: "prose" }, sheet.text.html), changing, news);
}

/**
 * @param {number} longest
 * @param {(student: string) => void} choose
 */
function idForm(longest, choose) {
  const attributes = { required: "", pattern: ".*\\S.*", maxlength: longest, spellcheck: false };
  const box = html("input", { type: "text", autocomplete: "off", ...attributes });
  const form = html(
    "form",
    {},
    html(
      "div",
      { class: "row" },
      html("label", { class: "row" }, html("b", {}, "Your student ID"), box),
      html("button", { type: "submit", class: "primary" }, "Begin"),
    ),
    html("p", {}, "Your ID decides the numbers in your problems. Use the one your lecturer knows."),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    choose(box.value.trim().replace(/\s+/g, " "));
  };
  return form;
}

/** @param {Answer | undefined} answer */
function stateOf(answer) {
  if (answer?.done) return "✓ Done";
  if (answer?.saw_solution) return "Solution seen";
  return isBegun(answer) ? "Begun" : "To do";
}

/**
 * @param {Homework} homework
 * @param {SheetSetup} sheet
 */
function listOfExercises(homework, sheet) {
  const answers = homework.keeper.read();
  /** @type {(item: ItemSetup, place: number) => HTMLElement} */
  const row = (item, place) => {
    const answer = answers[item.key];
    const opener = homework.linkTo(
      { sheet, item },
      { "data-exercise": item.key },
      html("b", {}, `${place + 1}. ${item.title}`),
      html("span", { class: "marks" }, asMarks(item.marks)),
      html("span", { class: answer?.done ? "state tick" : "state" }, stateOf(answer)),
    );
    return html("li", {}, opener);
  };
  return html("ol", { class: "sheet-list" }, ...sheet.items.map(row));
}

/**
 * @param {Homework} homework
 * @param {SheetSetup} sheet
 */
function handingIn({ keeper }, sheet) {
  const { done, marks, outOf } = tally(sheet, keeper.read());
  const standing = `${done} of ${sheet.items.length} done, for ${marks} of ${asMarks(outOf)}.`;
  const where = keeper.isPlatform
    ? "The course’s platform keeps your work and your marks. Your lecturer may also ask for the file."
    : "Your work is kept in this browser only. To hand it in, download the file and send it as your " +
      "lecturer asks.";
  const look = { class: keeper.isPlatform ? "" : "primary" };
  return html(
    "section",
    {},
    html("h2", { "data-testid": "standing" }, standing),
    html("p", {}, where),
    button(look, () => downloadHandIn(sheet, keeper), "Download the hand-in"),
  );
}

/** @param {(file: File) => void} restore */
function restoring(restore) {
  const picker = html("input", { type: "file", hidden: "" });
  picker.onchange = () => {
    if (picker.files?.length) restore(picker.files[0]);
    picker.value = ""; // so that the same file can be chosen again
  };
  const opener = button({ class: "plain" }, () => picker.click(), "Restore from a hand-in");
  const words = html("span", {}, "Did you begin on another device?");
  return html("p", { class: "row" }, words, opener, picker);
}
