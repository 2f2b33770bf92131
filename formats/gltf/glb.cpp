#include "formats/gltf/glb.h"

#include <array>

#include "formats/base/diagnostic.h"

namespace ogrecook {
namespace {

constexpr std::string_view kGlbSignature("glTF\2\0\0\0", 8);
constexpr size_t kGlbHeaderSize = 12;
constexpr size_t kGlbChunkHeaderSize = 8;

}  // namespace

std::optional<GlbChunks> splitGlb(const Blob& file) {
    if (!file.text().starts_with(kGlbSignature)) return std::nullopt;
    size_t at = kGlbHeaderSize;
    const auto nextChunk = [&] {
        if (at + kGlbChunkHeaderSize > file.size()) return Blob();
        const size_t claimed = loadUnaligned<uint32_t>(file.data() + at);
        const size_t start = at + kGlbChunkHeaderSize;
        at = std::min(start + claimed, file.size());
        return file.slice(start, at - start);
    };
    return GlbChunks{nextChunk(), nextChunk()};
}

std::string glbHead(std::string json, uint64_t dataSize, std::string_view file) {
    json.append(gltfPadding(json.size()), ' ');
    const uint64_t size = kGlbHeaderSize + json.size() + dataSize + kGlbChunkHeaderSize * (dataSize > 0 ? 2 : 1);
    if (size > UINT32_MAX)
        fail("export/too-large", {std::string(file)}, "a GLB file holds at most 4 GiB", "write .gltf instead");
    std::string head(kGlbSignature);
    const auto addWord = [&](uint64_t word) { head += asText(asBytes(std::array{static_cast<uint32_t>(word)})); };
    addWord(size);
    addWord(json.size());
    head.append("JSON").append(json);
    if (dataSize == 0) return head;
    addWord(dataSize);
    return head.append("BIN").append(1, '\0');
}

}  // namespace ogrecook
