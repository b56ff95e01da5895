"""A task's files. They go in and out a chunk at a time, so that no edit waits for a large one."""

import secrets
from collections.abc import Iterator

from django.db.models import QuerySet, Sum
from django.db.models.functions import Length

from builder.tasks.models import Chunk
from builder.tasks.pacing import paced

CHUNK_BYTES = 1 << 20


def write(task_id: str, content: bytes) -> str:
    """Gives the name of the file, which is new each time: two runs of a step never share one."""
    file = secrets.token_hex(8)
    for number, start in enumerate(range(0, len(content), CHUNK_BYTES)):
        with paced():
            part = content[start : start + CHUNK_BYTES]
            Chunk.objects.create(task=task_id, file=file, number=number, content=part)
    return file


def chunks(task_id: str, file: str) -> Iterator[bytes]:
    for pk in list(_rows(task_id, file).order_by("number").values_list("pk", flat=True)):
        yield bytes(Chunk.objects.get(pk=pk).content)


def read(task_id: str, file: str) -> bytes:
    return b"".join(chunks(task_id, file))


def size(task_id: str, file: str) -> int:
    return int(_rows(task_id, file).aggregate(size=Sum(Length("content")))["size"] or 0)


def delete(found: QuerySet[Chunk]) -> None:
    for pk in list(found.values_list("pk", flat=True)):
        with paced():
            Chunk.objects.filter(pk=pk).delete()


def _rows(task_id: str, file: str) -> QuerySet[Chunk]:
    return Chunk.objects.filter(task=task_id, file=file)
