from rivalog.language.text.outline import Shape, outline
from rivalog.sources.html.text import html_to_text, markdown_to_text

PAGE = """
<p>Two things this week.</p>
<h2>Audit logs</h2>
<p>See who did
   what. It is in beta.</p>
<pre>acme logs --follow
- not a bullet</pre>
<p><strong>Limits</strong></p>
<table><tr><th>Plan</th><th>Days kept</th></tr><tr><td>Team</td><td>30</td></tr></table>
<details><summary>Fixes</summary><ul>
  <li><p><b>Exports</b></p><p>They finish now.</p><ul><li>also as CSV</li></ul></li>
  <li>Faster search</li>
</ul></details>
"""


def shapes(text):
    return [(block.shape, block.text, block.parent and block.parent.text) for block in outline(text)]


def test_a_page_keeps_its_outline():
    assert shapes(html_to_text(PAGE)) == [
        (Shape.PARAGRAPH, "Two things this week.", None),
        (Shape.HEADING, "Audit logs", None),
        (Shape.PARAGRAPH, "See who did what. It is in beta.", "Audit logs"),
        (Shape.CODE, "acme logs --follow\n\t- not a bullet", "Audit logs"),
        (Shape.HEADING, "Limits", "Audit logs"),
        (Shape.ROW, "Plan Days kept", "Limits"),
        (Shape.ROW, "Team 30", "Limits"),
        (Shape.HEADING, "Fixes", None),
        (Shape.BULLET, "Exports", "Fixes"),
        (Shape.PARAGRAPH, "They finish now.", "Exports"),
        (Shape.BULLET, "also as CSV", "Exports"),
        (Shape.BULLET, "Faster search", "Fixes"),
    ]


def test_markdown_loses_its_emphasis_and_links():
    notes = "## New\n\n* **SSO** with [Okta](https://okta.example)\n\n```\n# a comment\n```"
    assert shapes(markdown_to_text(notes)) == [
        (Shape.HEADING, "New", None),
        (Shape.BULLET, "SSO with Okta", "New"),
        (Shape.CODE, "# a comment", "SSO with Okta"),
    ]


def test_plain_text_is_told_by_its_shape():
    text = "Audit logs\nAdmins can now see who did what, and\nexport it.\nDark mode\nFaster search"
    assert shapes(text) == [
        (Shape.HEADING, "Audit logs", None),
        (Shape.PARAGRAPH, "Admins can now see who did what, and\nexport it.", "Audit logs"),
        (Shape.BULLET, "Dark mode", "Audit logs"),
        (Shape.BULLET, "Faster search", "Audit logs"),
    ]


def test_every_block_stands_where_it_says():
    text = html_to_text(PAGE)
    assert all(text.startswith(block.text, block.start) for block in outline(text))
