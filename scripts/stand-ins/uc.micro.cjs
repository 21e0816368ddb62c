// markdown-it asks these two of every character beside a `*` or `_`. Its own regexes are huge, and slow to compile.
const ASCII_SYMBOL = /[$+<=>^`|~]/;
const ASCII_MARK = /[!-/:-@[-`{-~]/;

const isAscii = (character) => character < '\x80';

exports.P = {
  test: (character) =>
    isAscii(character) ? ASCII_MARK.test(character) && !ASCII_SYMBOL.test(character) : /\p{P}/u.test(character),
};
exports.S = { test: (character) => (isAscii(character) ? ASCII_SYMBOL.test(character) : /\p{S}/u.test(character)) };
