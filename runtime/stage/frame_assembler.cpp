#include "runtime/stage/frame_assembler.h"
#include "formats/base/diagnostic.h"
#include "formats/base/text.h"

namespace ogrecook::runtime {
namespace {

// The value's position in the list, to which it is added if it is new.
template <typename T>
std::uint32_t intern(const T& value, std::vector<T>& list, std::map<T, std::uint32_t, ByBytes>& positions) {
    const auto [known, isNew] = positions.try_emplace(value, list.size());
    if (isNew) list.push_back(value);
    return known->second;
}

}  // namespace

void FrameAssembler::add(const ShadedDraw& shaded) {
    const auto [pixelConstants, isNew] = pixelConstants_.try_emplace(asText(shaded.pixelConstants));
    if (isNew) pixelConstants->second = upload(shaded.pixelConstants, kConstantsAlignment);

    Draw draw{.pipeline = intern(shaded.pipeline, frame_.pipelines, pipelines_),
              .indices = locate(asBytes(shaded.indices)),
              .constants = {upload(shaded.vertexConstants, kConstantsAlignment), pixelConstants->second},
              .textureSet = intern(shaded.textures, frame_.textureSets, textureSets_)};
    for (std::size_t index = 0; index < kMaxAttributes && !shaded.streams[index].empty(); ++index)
        draw.streams[index] = locate(shaded.streams[index]);
    for (const TextureBinding& binding : shaded.textures.bindings()) {
        if (textures_.insert(binding.texture).second) frame_.textures.push_back(binding.texture);
    }
    std::vector<Draw>& draws = frame_.viewports.back().draws;
    draws.insert(draws.end(), shaded.repeats, draw);
}

BufferRange FrameAssembler::locate(ByteSpan bytes) {
    const ByteSpan heap = frame_.pack->heap(pack::Heap::Geometry);
    // What lies before the heap wraps round to an offset far beyond it.
    const std::uint64_t offset =
        reinterpret_cast<std::uintptr_t>(bytes.data()) - reinterpret_cast<std::uintptr_t>(heap.data());
    if (offset < heap.size()) return {Buffer::Static, offset, bytes.size()};

    const auto [known, isNew] = uploaded_.try_emplace({bytes.data(), bytes.size()});
    if (isNew) known->second = upload(bytes, pack::kHeapAlignment);
    return {Buffer::Dynamic, known->second, bytes.size()};
}

std::uint64_t FrameAssembler::upload(ByteSpan bytes, std::size_t alignment) {
    const std::uint64_t offset = pack::roundUp(uploadEnd_, alignment);
    frame_.uploads.push_back({offset, bytes});
    uploadEnd_ = offset + bytes.size();
    frame_.dynamicSize = uploadEnd_ + kConstantsBytes;
    if (frame_.dynamicSize > kMostUploadBytes) {
        fail("render/too-large", {frame_.pack->name()},
             fmt::format("the picture needs more than {} GiB of lit, posed and generated vertices",
                         kMostUploadBytes >> 30));
    }
    return offset;
}

}  // namespace ogrecook::runtime
