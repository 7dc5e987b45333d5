"""A folder for each lesson. docs/adding-a-lesson.md says what goes in one."""
