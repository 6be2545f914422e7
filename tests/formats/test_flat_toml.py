import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from webapp.formats import flat_toml
from webapp.formats.lesson_file import lesson_data, lesson_files, load_lesson, read_assignment
from webapp.messages import InputError

keys = st.text('abc_-1 ."é', min_size=1, max_size=4)
plain = st.text() | st.integers(-999, 10**9) | st.booleans()
values = st.recursive(
    plain, lambda inner: st.lists(inner) | st.dictionaries(keys, inner), max_leaves=4
)


@given(values)
def test_what_is_written_reads_the_same_here_and_in_tomllib(value):
    data = {"title": value, "notes": [{"text": value}, {"step": 1}], "task": {"goal": value}}
    text = flat_toml.dumps(data)
    assert flat_toml.loads(text) == tomllib.loads(text) == data


@pytest.mark.parametrize("file", lesson_files(None), ids=lambda file: file.stem)
def test_a_lesson_file_is_imported_and_exported_whole(file):
    text = file.read_text()
    assert flat_toml.loads(text.replace("\n", "\r\n")) == tomllib.loads(text)
    exported = flat_toml.dumps(lesson_data(read_assignment(text)))
    assert lesson_data(read_assignment(exported)) == lesson_data(load_lesson(file))


@pytest.mark.parametrize(
    "line", ["a = " + "[" * 9000, "a = " + "{b=" * 3000, "a." * 3000 + "a = 1", 'a = "x', "x = 2"]
)
def test_a_line_that_cannot_be_read_is_named(line):
    with pytest.raises(InputError, match="Line 2 "):
        flat_toml.loads("x = 1\n" + line)
