#include "formats/base/byte_reader.h"

namespace ogrecook {

void ByteReader::fail(std::string_view code, std::string message) const {
    ogrecook::fail(code, place(), std::move(message));
}

void ByteReader::failTruncated(uint64_t count, size_t itemSize) const {
    const double needed = static_cast<double>(count) * static_cast<double>(itemSize);
    fail("file/truncated",
         fmt::format("truncated inside {}: {:.0f} bytes are needed and {} are left", what_, needed, remaining()));
}

void ByteReader::seek(size_t offset) {
    if (offset > offset_) require(offset - offset_);
    offset_ = offset;
}

ByteReader ByteReader::section(uint64_t size) {
    ByteReader part = *this;
    skip(size);
    part.bytes_ = bytes_.first(offset_);
    return part;
}

void ByteReader::copyWords(std::span<uint8_t> target, size_t wordSize) {
    if (target.empty()) return;
    std::memcpy(target.data(), take(target.size()).data(), target.size());
    if (order_ == ByteOrder::Big) reverseWords(target, wordSize);
}

std::string ByteReader::readUntil(char terminator) {
    const std::string_view rest = asText(peek());
    const size_t length = rest.find(terminator);
    if (length == std::string_view::npos) fail("file/truncated", fmt::format("truncated inside a name in {}", what_));
    skip(length + 1);
    return std::string(rest.substr(0, length));
}

std::string ByteReader::readFixedString(size_t size) {
    const std::string_view field = asText(take(size));
    return std::string(field.substr(0, field.find('\0')));
}

}  // namespace ogrecook
