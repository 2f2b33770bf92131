#include "formats/pack/zstd_frames.h"

#include <zstd.h>

#include <algorithm>
#include <atomic>
#include <new>

#include "formats/base/parallel.h"

namespace ogrecook::pack {
namespace {

constexpr std::size_t kFrameBytes = std::size_t{4} << 20;
constexpr int kZstdLevel = 9;  // the higher levels take several times as long for a few percent

struct StoredFrame {
    ByteSpan bytes;
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
};

}  // namespace

std::vector<Bytes> compressFrames(std::span<const ByteSpan> pieces) {
    std::vector<ByteSpan> parts;
    for (const ByteSpan piece : pieces) {
        for (std::size_t start = 0; start < piece.size(); start += kFrameBytes)
            parts.push_back(piece.subspan(start, std::min(kFrameBytes, piece.size() - start)));
    }
    std::vector<Bytes> frames(parts.size());
    parallelFor(parts.size(), [&](std::size_t index) {
        const ByteSpan part = parts[index];
        Bytes room(ZSTD_compressBound(part.size()));
        const std::size_t size = ZSTD_compress(room.data(), room.size(), part.data(), part.size(), kZstdLevel);
        if (ZSTD_isError(size) != 0) throw std::bad_alloc();  // with this much room, nothing else can fail
        frames[index].assign(room.data(), room.data() + size);
    });
    return frames;
}

std::optional<Blob> inflateFrames(ByteSpan frames, std::uint64_t size) {
    std::vector<StoredFrame> found;
    std::uint64_t total = 0;
    while (!frames.empty()) {
        const std::size_t stored = ZSTD_findFrameCompressedSize(frames.data(), frames.size());
        const std::uint64_t content = ZSTD_getFrameContentSize(frames.data(), frames.size());
        // The codes for an unknown or unreadable size are larger than any real one.
        if (ZSTD_isError(stored) != 0 || content > size - total) return std::nullopt;
        found.push_back({frames.first(stored), total, content});
        total += content;
        frames = frames.subspan(stored);
    }
    if (total != size) return std::nullopt;

    const std::shared_ptr<std::uint8_t[]> inflated(new std::uint8_t[size]);
    std::atomic<bool> sound = true;
    parallelFor(found.size(), [&](std::size_t index) {
        const StoredFrame& frame = found[index];
        std::uint8_t* target = inflated.get() + frame.offset;
        if (ZSTD_decompress(target, frame.size, frame.bytes.data(), frame.bytes.size()) != frame.size) sound = false;
    });
    if (!sound) return std::nullopt;
    return Blob(inflated, {inflated.get(), size});
}

}  // namespace ogrecook::pack
