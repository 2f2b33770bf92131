#pragma once

#include "formats/base/byte_reader.h"

namespace ogrecook {

// Writes numbers and arrays to a sink in either byte order, through a small buffer. Call flush() at the end.
class ByteWriter {
public:
    explicit ByteWriter(ByteSink& sink, ByteOrder order = ByteOrder::Little);

    ByteOrder order() const { return order_; }
    uint64_t offset() const { return flushed_ + used_; }

    template <class T>
    void write(const T& value) {
        static_assert(std::is_trivially_copyable_v<T> && sizeof(T) <= kBufferSize);
        if (kBufferSize - used_ < sizeof value) flush();
        uint8_t* target = &buffer_[used_];
        storeUnaligned(target, value);
        used_ += sizeof value;
        if (order_ == ByteOrder::Big) reverseWords({target, sizeof value}, kWordSize<T>);
    }

    template <class Container>
    void writeArray(const Container& items) {
        writeWords(asBytes(items), kWordSize<std::remove_cvref_t<decltype(*items.data())>>);
    }

    void writeBool(bool value) { write<uint8_t>(value ? 1 : 0); }
    void writeBytes(ByteSpan bytes);
    void writeText(std::string_view text) { writeBytes(asBytes(text)); }
    void writeZeros(size_t count);
    // Replaces a number that was written earlier, such as a length.
    void patch(uint64_t offset, uint32_t value);
    void flush();

private:
    static constexpr size_t kBufferSize = size_t{128} << 10;

    void writeWords(ByteSpan bytes, size_t wordSize);

    ByteSink& sink_;
    ByteOrder order_;
    std::unique_ptr<uint8_t[]> buffer_;
    size_t used_ = 0;
    uint64_t flushed_ = 0;
};

}  // namespace ogrecook
