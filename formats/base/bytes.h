#pragma once

#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace ogrecook {

using Bytes = std::vector<uint8_t>;
using ByteSpan = std::span<const uint8_t>;

// Programs run on little-endian machines only; files may be either.
enum class ByteOrder { Little, Big };

inline std::string_view asText(ByteSpan bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

// The bytes of a contiguous container: a vector, array, span or string.
template <class Container>
ByteSpan asBytes(const Container& items) {
    return {reinterpret_cast<const uint8_t*>(items.data()), items.size() * sizeof(*items.data())};
}

template <class T>
T loadUnaligned(const uint8_t* source) {
    T value;
    std::memcpy(static_cast<void*>(&value), source, sizeof value);
    return value;
}

template <class T>
void storeUnaligned(uint8_t* target, const T& value) {
    std::memcpy(target, &value, sizeof value);
}

// Reverses each run of `wordSize` bytes.
void reverseWords(std::span<uint8_t> bytes, size_t wordSize);

// Immutable bytes that keep their owner alive: a mapped file, a vector or a part of either. Cheap to copy.
class Blob {
public:
    Blob() = default;
    Blob(std::shared_ptr<const void> owner, ByteSpan bytes, bool mapped = false)
        : owner_(std::move(owner)), bytes_(bytes), mapped_(mapped) {}

    // Takes over a vector or string.
    template <class Container>
    static Blob from(Container items) {
        auto owner = std::make_shared<const Container>(std::move(items));
        const ByteSpan bytes = asBytes(*owner);
        return {std::move(owner), bytes};
    }

    const uint8_t* data() const { return bytes_.data(); }
    size_t size() const { return bytes_.size(); }
    bool empty() const { return bytes_.empty(); }
    ByteSpan bytes() const { return bytes_; }
    std::string_view text() const { return asText(bytes_); }
    Blob slice(size_t offset, size_t size) const { return {owner_, bytes_.subspan(offset, size), mapped_}; }

    // Says that a range is done with, so that a mapped file need not stay resident. It remains readable.
    void release(size_t offset, size_t size) const;

    bool operator==(const Blob& other) const { return text() == other.text(); }

private:
    std::shared_ptr<const void> owner_;
    ByteSpan bytes_;
    bool mapped_ = false;
};

// Where a writer's bytes go.
class ByteSink {
public:
    virtual ~ByteSink() = default;
    virtual void append(ByteSpan bytes) = 0;
    // Replaces bytes that were appended earlier.
    virtual void overwrite(uint64_t offset, ByteSpan bytes) = 0;
};

class MemorySink : public ByteSink {
public:
    void append(ByteSpan more) override { bytes.insert(bytes.end(), more.begin(), more.end()); }
    void overwrite(uint64_t offset, ByteSpan with) override { std::memcpy(&bytes[offset], with.data(), with.size()); }

    Bytes bytes;
};

}  // namespace ogrecook
