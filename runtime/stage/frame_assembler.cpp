#include "runtime/stage/frame_assembler.h"

namespace ogrecook::runtime {

void FrameAssembler::add(const ShadedDraw& shaded) {
    const auto [known, isNew] = pipelines_.try_emplace(shaded.pipeline, frame_.pipelines.size());
    if (isNew) frame_.pipelines.push_back(shaded.pipeline);

    Draw draw{.pipeline = known->second,
              .indices = locate(asBytes(shaded.indices)),
              .constants = upload(shaded.constants, kConstantsAlignment),
              .textures = shaded.textures};
    for (std::size_t index = 0; index < kMaxAttributes && !shaded.streams[index].empty(); ++index)
        draw.streams[index] = locate(shaded.streams[index]);
    for (const TextureBinding& binding : shaded.textures) {
        if (binding.texture != pack::kNone && textures_.insert(binding.texture).second)
            frame_.textures.push_back(binding.texture);
    }
    std::vector<Draw>& draws = frame_.viewports.back().draws;
    draws.insert(draws.end(), shaded.repeats, draw);
}

BufferRange FrameAssembler::locate(ByteSpan bytes) {
    const ByteSpan heap = frame_.pack->heap(pack::Heap::Geometry);
    // What lies before the heap wraps round to an offset far beyond it.
    const std::uint64_t offset = reinterpret_cast<std::uintptr_t>(bytes.data()) - reinterpret_cast<std::uintptr_t>(heap.data());
    if (offset < heap.size()) return {Buffer::Static, offset, bytes.size()};

    const auto [known, isNew] = uploaded_.try_emplace({bytes.data(), bytes.size()});
    if (isNew) known->second = upload(bytes, pack::kHeapAlignment);
    return {Buffer::Dynamic, known->second, bytes.size()};
}

std::uint64_t FrameAssembler::upload(ByteSpan bytes, std::size_t alignment) {
    const std::uint64_t offset = pack::roundUp(uploadEnd_, alignment);
    frame_.uploads.push_back({offset, bytes});
    uploadEnd_ = offset + bytes.size();
    frame_.dynamicSize = uploadEnd_ + sizeof(Constants);
    return offset;
}

}  // namespace ogrecook::runtime
