#pragma once

// What the backends have in common.

#include "runtime/frame/device.h"

namespace ogrecook::runtime {

// A function of a library, which takes the type of the pointer that it is assigned to.
struct EntryPoint {
    void (*address)() = nullptr;

    template <typename Function>
    operator Function*() const {
        return reinterpret_cast<Function*>(address);
    }
};

// The device to open, given which of those present are software. Throws if none is of the kind, naming `packages`.
std::size_t chooseDevice(const std::vector<bool>& software, DeviceKind kind, std::string_view api,
                         std::string_view packages);

// The picture in a target that was read back, whose rows are `rowBytes` apart.
Image opaquePicture(const Frame& frame, const void* pixels, std::size_t rowBytes);

// Where the API wants texels staged, they go through a buffer of this size, or of the largest surface's: one that stays
// in the processor's cache, and whose pages are faulted in once.
inline constexpr std::size_t kStagingBytes = std::size_t{4} << 20;

// The map's value for the key, made on first use.
template <typename Map, typename Make>
typename Map::mapped_type& cached(Map& map, const typename Map::key_type& key, const Make& make) {
    const auto found = map.find(key);
    return found != map.end() ? found->second : map.emplace(key, make()).first->second;
}

// The entry of a table that is ordered like the enumeration.
template <typename Table, typename Enum>
constexpr auto translate(const Table& table, Enum value) {
    return table[static_cast<std::size_t>(value)];
}

}  // namespace ogrecook::runtime
