"""PDF documents from Typst templates."""

from pathlib import Path

import msgspec


def render_pdf(template: Path, data: object) -> bytes:
    """Typeset `template`, which reads `data` with `json(bytes(sys.inputs.data))`.

    The data never passes through Typst's parser, so what users wrote stays text as long as the template does not
    `eval` it. The template can read only files in its own folder, and nothing is written to disk.
    """
    import typst

    inputs = {"data": msgspec.json.encode(data).decode()}
    return typst.compile(str(template), root=str(template.parent), format="pdf", sys_inputs=inputs)
