#include "formats/base/byte_writer.h"

namespace ogrecook {

ByteWriter::ByteWriter(ByteSink& sink, ByteOrder order)
    : sink_(sink), order_(order), buffer_(std::make_unique_for_overwrite<uint8_t[]>(kBufferSize)) {}

void ByteWriter::writeBytes(ByteSpan bytes) {
    if (bytes.size() > kBufferSize - used_) flush();
    if (bytes.size() > kBufferSize) {
        sink_.append(bytes);
        flushed_ += bytes.size();
    } else if (!bytes.empty()) {
        std::memcpy(&buffer_[used_], bytes.data(), bytes.size());
        used_ += bytes.size();
    }
}

void ByteWriter::writeWords(ByteSpan bytes, size_t wordSize) {
    if (order_ == ByteOrder::Little) return writeBytes(bytes);
    Bytes reversed(bytes.begin(), bytes.end());
    reverseWords(reversed, wordSize);
    writeBytes(reversed);
}

void ByteWriter::writeZeros(size_t count) {
    for (size_t i = 0; i < count; ++i) write<uint8_t>(0);
}

void ByteWriter::patch(uint64_t offset, uint32_t value) {
    uint8_t bytes[sizeof value];
    storeUnaligned(bytes, value);
    if (order_ == ByteOrder::Big) reverseWords(bytes, sizeof value);
    // write() never splits a number across a flush.
    if (offset >= flushed_) {
        std::memcpy(&buffer_[offset - flushed_], bytes, sizeof value);
    } else {
        sink_.overwrite(offset, bytes);
    }
}

void ByteWriter::flush() {
    sink_.append({buffer_.get(), used_});
    flushed_ += used_;
    used_ = 0;
}

}  // namespace ogrecook
