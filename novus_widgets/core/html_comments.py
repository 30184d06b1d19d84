"""Taking HTML comments out of Markdown, since a page's source shows them to anyone who looks."""

import re

# Inside code, a comment is text that the page shows. One that is never closed hides all the rest.
_CODE_OR_COMMENT = re.compile(
    r"(?P<code>^```[^`\n]*\n.*?^```|(?<![`\\])`[^`\n]+`)|<!--.*?(?:-->|\Z)",
    re.DOTALL | re.MULTILINE,
)


def without_comments(markdown: str) -> str:
    """Return the text without its comments."""
    return _CODE_OR_COMMENT.sub(lambda found: found["code"] or "", markdown)
