site:
  skip: Skip to the content
