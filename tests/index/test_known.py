import random

from outline.index.known import KnownFiles
from outline.index.records import File


def test_paths_by_content_follow_every_change():
    chance, known = random.Random(1), KnownFiles()
    paths, model = [f"file{number}" for number in range(12)], {}
    for _ in range(500):
        gone = chance.sample(paths, 2)
        new = {p: File(chance.randint(1, 6), "source", None, 0, 0) for p in chance.sample(paths, 2)}
        known.change(gone, new)
        model = {path: file for path, file in model.items() if path not in gone} | new
        contents = chance.sample(range(1, 8), 3)
        assert known.by_path == model
        assert known.paths_of(contents) == sorted(p for p in model if model[p].content in contents)
