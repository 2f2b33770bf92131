#pragma once

#include <string>
#include <type_traits>

#include "formats/base/bytes.h"
#include "formats/base/diagnostic.h"

namespace ogrecook {

// The unit in which a type's bytes are reversed: itself for numbers, 4 bytes for vectors and records.
template <class T>
constexpr size_t kWordSize = std::is_scalar_v<T> ? sizeof(T) : 4;

// Reads a binary file front to back. Reading past the end throws `file/truncated`, before anything is allocated.
// The bytes and the name must outlive the reader.
class ByteReader {
public:
    ByteReader(ByteSpan bytes, std::string_view file, ByteOrder order = ByteOrder::Little)
        : bytes_(bytes), file_(file), order_(order) {}

    size_t offset() const { return offset_; }
    size_t remaining() const { return bytes_.size() - offset_; }
    bool atEnd() const { return remaining() == 0; }
    ByteOrder order() const { return order_; }
    void setOrder(ByteOrder order) { order_ = order; }
    // Names what is being read, for the message on truncation: "a vertex buffer". Pass a literal.
    void describe(std::string_view what) { what_ = what; }

    Place place() const { return placeAt(offset_); }
    Place placeAt(size_t offset) const { return Place::atByte(file_, offset); }
    [[noreturn]] void fail(std::string_view code, std::string message) const;

    // Throws unless `count` items of `itemSize` bytes are left.
    void require(uint64_t count, size_t itemSize = 1) const {
        if (itemSize > 0 && count > remaining() / itemSize) failTruncated(count, itemSize);
    }
    void seek(size_t offset);
    void skip(uint64_t size) { take(size); }
    ByteSpan peek() const { return bytes_.subspan(offset_); }
    ByteSpan take(uint64_t size) {
        require(size);
        offset_ += size;
        return bytes_.subspan(offset_ - size, size);
    }
    // A reader of the next `size` bytes, whose offsets still count from the start of the file.
    ByteReader section(uint64_t size);

    template <class T>
    T read() {
        const T value = loadUnaligned<T>(take(sizeof(T)).data());
        return order_ == ByteOrder::Big ? reversed(value) : value;
    }

    template <class T>
    std::vector<T> readArray(uint64_t count) {
        require(count, sizeof(T));
        std::vector<T> items(count);
        copyWords({reinterpret_cast<uint8_t*>(items.data()), items.size() * sizeof(T)}, kWordSize<T>);
        return items;
    }

    bool readBool() { return read<uint8_t>() != 0; }
    // Text up to a terminator, which is consumed.
    std::string readUntil(char terminator);
    // A field of fixed size, up to its first zero byte.
    std::string readFixedString(size_t size);

private:
    // Out of line, so that read() keeps its value in a register.
    template <class T>
    [[gnu::noinline]] static T reversed(T value) {
        reverseWords({reinterpret_cast<uint8_t*>(&value), sizeof value}, kWordSize<T>);
        return value;
    }

    [[noreturn]] void failTruncated(uint64_t count, size_t itemSize) const;
    void copyWords(std::span<uint8_t> target, size_t wordSize);

    ByteSpan bytes_;
    std::string_view file_;
    ByteOrder order_;
    size_t offset_ = 0;
    std::string_view what_ = "a record";
};

}  // namespace ogrecook
