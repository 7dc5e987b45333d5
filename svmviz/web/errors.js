/** The words of an error that was thrown for the user to read. @param {unknown} error */
export const messageOf = (error) => /** @type {Error} */ (error).message;
