#pragma once

#include <cstddef>
#include <memory_resource>
#include <mutex>
#include <span>
#include <type_traits>

namespace ogrecook::runtime {

// Storage that lasts as long as one frame. Any thread may allocate.
class FrameMemory {
public:
    // The values are not initialised.
    template <typename T>
    std::span<T> allocate(std::size_t count) {
        static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= alignof(std::max_align_t));
        const std::scoped_lock lock(mutex_);
        return {static_cast<T*>(arena_.allocate(count * sizeof(T))), count};
    }

private:
    static constexpr std::size_t kFirstBlockBytes = std::size_t{64} << 10;

    static std::pmr::memory_resource* blockSource();

    std::mutex mutex_;
    std::pmr::monotonic_buffer_resource arena_{kFirstBlockBytes, blockSource()};
};

}  // namespace ogrecook::runtime
