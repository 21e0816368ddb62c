export const NOTES = {
  $schema: ['For editors. It changes nothing.', {}],
  _comment: ['A note. It changes nothing.', {}],
  description: ['A note. It changes nothing.', {}],
};

export const document = (title, schema, definitions) => ({
  $schema: 'http://json-schema.org/draft-07/schema#',
  title,
  ...schema,
  ...(definitions && { definitions }),
});
