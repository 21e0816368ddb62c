// The tables of HTML entities are half of markdown-it's size, and most documents have no entity.
exports.decodeHTML = (text) => require('entities').decodeHTML(text);
exports.decodeHTMLStrict = (text) => require('entities').decodeHTMLStrict(text);
