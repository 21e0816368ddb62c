// markdown-it builds a link finder that we never use, and that takes longer than parsing a page.
module.exports = class {};
