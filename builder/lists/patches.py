"""A long list's file, stored as its difference from an earlier one."""

import zstandard

#: A list up to this size is stored whole, which is quickest.
MOST_WHOLE = 20_000
#: A patch may be this share of its list. Past that, the list becomes the next baseline.
LARGEST_SHARE = 1 / 40


def make(content: bytes, baseline: bytes = b"") -> bytes:
    # The window and the table must span the baseline, or its early parts would not be found.
    parameters = zstandard.ZstdCompressionParameters.from_level(
        3, window_log=23, hash_log=19, write_checksum=True
    )
    compressor = zstandard.ZstdCompressor(
        dict_data=_dictionary(baseline), compression_params=parameters
    )
    return compressor.compress(content)


def apply(patch: bytes, baseline: bytes = b"") -> bytes:
    return zstandard.ZstdDecompressor(_dictionary(baseline)).decompress(patch)


def _dictionary(baseline: bytes) -> zstandard.ZstdCompressionDict:
    return zstandard.ZstdCompressionDict(baseline, zstandard.DICT_TYPE_RAWCONTENT)
