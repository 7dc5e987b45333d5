// The list of sheets, and a sheet's own page: the ID, what is done, and the hand-in.
/** @import { SheetSetup } from "../types.js" */
/** @import { Homework } from "./homework.js" */
/** @import { Keeper } from "./types.js" */
import { button, html, setText, trusted } from "../dom.js";
import { messageOf } from "../errors.js";
import { asMarks, tally } from "./answers.js";
import { BrowserKeeper } from "./browser-keeper.js";
import { changesToCourse, listOfExercises } from "./exercise-list.js";
import { downloadHandIn, readHandIn, restore } from "./hand-in.js";

const KEPT_BY_PLATFORM =
  "The course’s platform keeps your work and your marks. Your lecturer may also ask for the file.";
const KEPT_BY_BROWSER =
  "Your work is kept in this browser only, which may delete it: Safari does after seven days " +
  "with no visit, and a private window does when it closes. To hand it in, download the file " +
  "and send it as your lecturer asks.";
const CHECK_AGAIN = "Open each exercise and press Check, so that the platform gets its marks.";

/**
 * @param {Homework} homework
 * @param {AbortSignal} leaving
 */
export function overview(homework, leaving) {
  const { sheet, keeper, warning } = homework;
  return html(
    "div",
    { class: "page reference homework" },
    sheet ? html("p", { class: "eyebrow" }, "Homework") : "",
    html("h1", {}, sheet?.title ?? "Homework"),
    warning ? html("p", { class: "message fault", role: "alert" }, warning) : "",
    sheet && keeper ? sheetBody(homework, sheet, keeper, leaving) : listOfSheets(homework),
  );
}

/** @param {Homework} homework */
function listOfSheets(homework) {
  const { sheets } = homework.page;
  if (!sheets.length) return html("p", { class: "prose" }, "No homework has been set here.");
  const rows = sheets.map((sheet) => {
    const { work } = new BrowserKeeper(sheet, sheets);
    const { marks, outOf } = tally(sheet, work.read());
    const reminder = work.needsDownload ? ", not downloaded" : "";
    const standing = html("span", { class: "marks" }, `${marks} of ${asMarks(outOf)}${reminder}`);
    return html("li", {}, homework.linkTo({ sheet }, {}, html("b", {}, sheet.title), standing));
  });
  return html("ul", { class: "sheet-list" }, ...rows);
}

/**
 * @param {Homework} homework
 * @param {SheetSetup} sheet
 * @param {Keeper} keeper
 * @param {AbortSignal} leaving
 */
function sheetBody(homework, sheet, keeper, leaving) {
  const problem = html("p", { class: "message fault", role: "alert" });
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
  async function take(file) {
    say("Reading the file…");
    try {
      const handIn = await readHandIn(file, sheet, homework);
      choose(handIn.student);
      restore(handIn, sheet, keeper);
      draw();
      say(`The work of “${handIn.student}” is restored. ${keeper.isPlatform ? CHECK_AGAIN : ""}`);
    } catch (error) {
      say(`“${file.name}” cannot be used. ${messageOf(error)}`, true);
    }
  }

  const restorer = restoring(take); // one for the visit, since a file may be being chosen

  function draw() {
    const { student, isPlatform } = keeper;
    const change = isPlatform ? "" : button({ class: "plain" }, () => choose(""), "Change the ID");
    const parts = student
      ? [
          html("p", { class: "row" }, html("span", {}, "For ", html("b", {}, student)), change),
          listOfExercises(homework, sheet, keeper),
          ...changesToCourse(sheet, keeper),
          handingIn(sheet, keeper),
        ]
      : [idForm(homework.page.longest_id, choose)];
    changing.replaceChildren(...parts, restorer);
    setText(problem, keeper.problem);
    say("");
  }

  keeper.watch(() => keeper.student && draw(), leaving);
  draw();
  const text = trusted("div", { class: "prose" }, sheet.text.html);
  return html("div", {}, text, problem, changing, news);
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

/**
 * @param {SheetSetup} sheet
 * @param {Keeper} keeper
 */
function handingIn(sheet, keeper) {
  const { work, isPlatform } = keeper;
  const { done, marks, outOf } = tally(sheet, work.read(), isPlatform);
  const standing = `${done} of ${sheet.items.length} done, for ${marks} of ${asMarks(outOf)}.`;
  const inFile = html("p", { class: "in-file", role: "status", "data-testid": "in-file" });

  function drawInFile() {
    if (isPlatform || !Object.keys(work.read()).length) return;
    const text = work.needsDownload
      ? "You have work that has not been downloaded yet."
      : "✓ All your work is in the file that you last downloaded or restored.";
    setText(inFile, text);
    inFile.classList.toggle("fault", work.needsDownload);
  }

  function download() {
    downloadHandIn(sheet, keeper);
    drawInFile();
  }

  drawInFile();
  return html(
    "section",
    {},
    html("h2", { "data-testid": "standing" }, standing),
    html("p", {}, isPlatform ? KEPT_BY_PLATFORM : KEPT_BY_BROWSER),
    inFile,
    button({ class: isPlatform ? "" : "primary" }, download, "Download the hand-in"),
  );
}

/** @param {(file: File) => void} take */
function restoring(take) {
  const picker = html("input", { type: "file", hidden: "" });
  picker.onchange = () => {
    if (picker.files?.length) take(picker.files[0]);
    picker.value = ""; // so that the same file can be chosen again
  };
  const opener = button({ class: "plain" }, () => picker.click(), "Restore from a hand-in");
  const words = html("span", {}, "Did you begin on another device?");
  return html("p", { class: "row" }, words, opener, picker);
}
