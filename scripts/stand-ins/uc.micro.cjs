// markdown-it asks these two of every character beside a `*` or `_`. Its own regexes are huge, and slow to compile.
const ASCII_PUNCTUATION = '!"#%&\'()*,-./:;?@[\\]_{}';
const ASCII_SYMBOLS = '$+<=>^`|~';

exports.P = {
  test: (character) => (character < '\x80' ? ASCII_PUNCTUATION.includes(character) : /\p{P}/u.test(character)),
};
exports.S = {
  test: (character) => (character < '\x80' ? ASCII_SYMBOLS.includes(character) : /\p{S}/u.test(character)),
};
