#pragma once

#include <charconv>
#include <concepts>
#include <functional>
#include <string>

#include "formats/base/bytes.h"
#include "formats/base/math.h"

namespace ogrecook {

// Writes indented XML to a sink as it goes. Reals get the fewest digits that read back to the same bits.
// Element and attribute names are not escaped, and must outlive their element.
class XmlWriter {
public:
    // Starts with the declaration.
    explicit XmlWriter(ByteSink& sink);

    XmlWriter& begin(std::string_view name) {
        closeStartTag();
        indent();
        put("<");
        put(name);
        open_.push_back(name);
        inStartTag_ = true;
        return *this;
    }

    XmlWriter& attribute(std::string_view name, std::string_view text);

    template <class T>
    requires std::is_arithmetic_v<T> XmlWriter& attribute(std::string_view name, T number) {
        constexpr size_t kLongestNumber = 32;
        startAttribute(name);
        if constexpr (std::is_same_v<T, bool>) {
            put(number ? "true" : "false");
        } else {
            char* at = room(kLongestNumber);
            used_ += std::to_chars(at, at + kLongestNumber, number).ptr - at;
        }
        put("\"");
        return *this;
    }

    // As x, y and z.
    XmlWriter& vector(const Vec3& value) {
        return attribute("x", value.x).attribute("y", value.y).attribute("z", value.z);
    }

    void end();

    // Calls write(writer, index) for each of `count` children of the open element, `grain` to a task, on all threads.
    void children(size_t count, size_t grain, const std::function<void(XmlWriter&, size_t)>& write);

    // After the last end().
    void flush();

private:
    explicit XmlWriter(size_t depth) : outerDepth_(depth) {}

    char* room(size_t size) {
        if (capacity_ - used_ < size) grow(size);
        return &buffer_[used_];
    }
    void put(std::string_view text) {
        std::memcpy(room(text.size()), text.data(), text.size());
        used_ += text.size();
    }
    void startAttribute(std::string_view name) {
        put(" ");
        put(name);
        put("=\"");
    }
    void closeStartTag() {
        if (inStartTag_) put(">\n");
        inStartTag_ = false;
    }
    void indent();
    void grow(size_t size);
    ByteSpan written() const { return {reinterpret_cast<const uint8_t*>(buffer_.get()), used_}; }

    ByteSink* sink_ = nullptr;  // none for the writer of one task
    size_t outerDepth_ = 0;
    std::vector<std::string_view> open_;
    bool inStartTag_ = false;
    std::unique_ptr<char[]> buffer_;
    size_t capacity_ = 0;
    size_t used_ = 0;
};

}  // namespace ogrecook
