"""Sphinx's settings."""

project = html_title = "Butai"
extensions = ["myst_parser", "sphinx_copybutton"]

# The pages are a Git host's Markdown, and render.py resolves their links.
myst_all_links_external = True
myst_disable_syntax = ["myst_role", "myst_line_comment", "myst_target", "myst_block_break"]
myst_enable_extensions = ["strikethrough", "tasklist"]
smartquotes = False
highlight_language = "text"
suppress_warnings = ["misc.highlighting_failure", "myst.strikethrough"]

html_theme = "furo"
templates_path = ["templates"]
html_static_path = ["static"]
html_css_files = ["site.css", "api.css"]
html_js_files = [("player.js", {"type": "module"})]
html_logo = html_favicon = "../../web/viewer/icon.svg"
html_additional_pages = {"search": "search.html"}
html_copy_source = html_use_index = html_show_copyright = False
html_permalinks_icon = "#"
pygments_style, pygments_dark_style = "xcode", "github-dark"
html_theme_options = {
    "top_of_page_buttons": [],
    "light_css_variables": {
        "color-brand-primary": "#b8480a",
        "color-brand-content": "#b8480a",
        "color-brand-visited": "#b8480a",
    },
    "dark_css_variables": {
        "color-brand-primary": "#f9a45c",
        "color-brand-content": "#f9a45c",
        "color-brand-visited": "#f9a45c",
    },
}
