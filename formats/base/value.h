#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ogrecook {

// A JSON-shaped tree whose objects keep their order: what reports and `info` are made of. It keeps the JSON library,
// which is slow to compile, in one source file.
class Value {
public:
    enum class Kind { Null, Bool, Integer, Real, String, Array, Object };
    struct Member;

    Value();
    Value(bool flag);
    Value(int64_t number);
    Value(std::integral auto number);
    Value(double number);
    Value(float number);  // 0.1F becomes 0.1, not 0.10000000149
    Value(std::string text);
    Value(std::string_view text);
    Value(const char* text);
    Value(const Value& other);
    Value(Value&& other) noexcept;
    Value& operator=(const Value& other);
    Value& operator=(Value&& other) noexcept;
    ~Value();

    // Value::object({{"name", name}, {"size", Value::array({width, height})}})
    static Value object(std::initializer_list<Member> members = {});
    static Value array(std::initializer_list<Value> items = {});

    template <class Range>
    static Value arrayOf(const Range& range) {
        Value result = array();
        for (const auto& item : range) result.push(item);
        return result;
    }

    // Adds or replaces a member, and returns it.
    Value& set(std::string_view key, Value value);
    Value& push(Value item);

    // Reading the wrong kind gives zero, empty or null.
    Kind kind() const { return kind_; }
    bool isNull() const { return kind_ == Kind::Null; }
    bool flag() const { return integer_ != 0; }
    int64_t integer() const { return integer_; }
    double real() const { return kind_ == Kind::Real ? real_ : static_cast<double>(integer_); }
    const std::string& text() const { return text_; }
    const std::vector<Value>& items() const { return items_; }
    const std::vector<Member>& members() const { return members_; }
    const Value& operator[](std::string_view key) const;

private:
    friend struct JsonBridge;

    Kind kind_ = Kind::Null;
    int64_t integer_ = 0;
    double real_ = 0;
    std::string text_;
    std::vector<Value> items_;
    std::vector<Member> members_;
};

struct Value::Member {
    std::string key;
    Value value;
};

Value::Value(std::integral auto number) : Value(static_cast<int64_t>(number)) {}

// Indented, with a final newline. Valid whatever the strings hold: bytes that are not UTF-8 become U+FFFD.
std::string toJson(const Value& value);
// Comments are allowed. Throws `json/syntax`.
Value parseJson(std::string_view text, std::string_view file);

}  // namespace ogrecook
