import pytest

from mclab.cli import main
from mclab.data_files import lessons


def test_start_copies_the_course_and_never_overwrites(tmp_path):
    folder = tmp_path / "my course é"
    assert main(["start", str(folder), "--no-launch"]) == 0
    first, second, *_ = copies = sorted(folder.glob("*.ipynb"))
    assert len(copies) == 10 and (folder / "docs" / "schedules.md").exists()
    first.write_bytes(b"my work")
    second.unlink()
    assert main(["start", str(folder), "--no-launch"]) == 0
    assert first.read_bytes() == b"my work" and second.read_bytes() == lessons()["02"].read_bytes()


@pytest.mark.parametrize("command", [["start", "--no-launch"], ["tournament"], ["mark"]])
def test_a_file_in_place_of_a_folder_gets_one_clear_line(tmp_path, capsys, command):
    (tmp_path / "file").write_bytes(b"mine")
    assert main([*command, str(tmp_path / "file")]) == 2
    assert capsys.readouterr().err.count("\n") == 1 and (tmp_path / "file").read_bytes() == b"mine"
