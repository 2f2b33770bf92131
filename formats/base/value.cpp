#include "formats/base/value.h"

#include <nlohmann/json.hpp>

#include "formats/base/diagnostic.h"
#include "formats/base/text.h"

namespace ogrecook {

Value::Value() = default;
Value::Value(bool flag) : kind_(Kind::Bool), integer_(flag ? 1 : 0) {}
Value::Value(int64_t number) : kind_(Kind::Integer), integer_(number) {}
Value::Value(double number) : kind_(Kind::Real), real_(number) {}
Value::Value(std::string text) : kind_(Kind::String), text_(std::move(text)) {}
Value::Value(std::string_view text) : Value(std::string(text)) {}
Value::Value(const char* text) : Value(std::string(text)) {}
Value::Value(float number) : Value(parseNumber<double>(fmt::format("{}", number)).value_or(0)) {}
Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(const Value& other) = default;
Value& Value::operator=(Value&& other) noexcept = default;
Value::~Value() = default;

Value Value::object(std::initializer_list<Member> members) {
    Value result;
    result.kind_ = Kind::Object;
    result.members_ = members;
    return result;
}

Value Value::array(std::initializer_list<Value> items) {
    Value result;
    result.kind_ = Kind::Array;
    result.items_ = items;
    return result;
}

Value& Value::set(std::string_view key, Value value) {
    kind_ = Kind::Object;
    for (Member& member : members_) {
        if (member.key == key) return member.value = std::move(value);
    }
    return members_.emplace_back(Member{std::string(key), std::move(value)}).value;
}

Value& Value::push(Value item) {
    kind_ = Kind::Array;
    return items_.emplace_back(std::move(item));
}

const Value& Value::operator[](std::string_view key) const {
    for (const Member& member : members_) {
        if (member.key == key) return member.value;
    }
    static const Value kNull;
    return kNull;
}

struct JsonBridge {
    using Json = nlohmann::ordered_json;
    static constexpr int kDeepestNesting = 200;

    static Json toLibrary(const Value& value) {
        switch (value.kind()) {
            case Value::Kind::Null: return nullptr;
            case Value::Kind::Bool: return value.flag();
            case Value::Kind::Integer: return value.integer();
            case Value::Kind::Real: return value.real();
            case Value::Kind::String: return value.text();
            case Value::Kind::Array: {
                Json array = Json::array();
                for (const Value& item : value.items()) array.push_back(toLibrary(item));
                return array;
            }
            case Value::Kind::Object: break;
        }
        Json::object_t object;
        object.reserve(value.members().size());
        for (const auto& [key, member] : value.members()) object.emplace_back(key, toLibrary(member));
        return object;
    }

    static Value fromLibrary(const Json& json, std::string_view file, int depth) {
        if (depth > kDeepestNesting) {
            fail("json/syntax", {std::string(file)}, fmt::format("nested more than {} deep", kDeepestNesting));
        }
        if (json.is_null()) return {};
        if (json.is_boolean()) return json.get<bool>();
        if (json.is_number_integer()) return json.get<int64_t>();
        if (json.is_number()) return json.get<double>();
        if (json.is_string()) return json.get<std::string>();
        Value result = json.is_array() ? Value::array() : Value::object();
        for (auto item = json.begin(); item != json.end(); ++item) {
            Value converted = fromLibrary(*item, file, depth + 1);
            if (json.is_array()) {
                result.items_.push_back(std::move(converted));
            } else {
                result.members_.push_back({item.key(), std::move(converted)});
            }
        }
        return result;
    }
};

std::string toJson(const Value& value) {
    return JsonBridge::toLibrary(value).dump(2, ' ', false, JsonBridge::Json::error_handler_t::replace) + '\n';
}

Value parseJson(std::string_view text, std::string_view file) try {
    return JsonBridge::fromLibrary(JsonBridge::Json::parse(text, nullptr, true, true), file, 0);
} catch (const JsonBridge::Json::exception& error) {
    // The library's message starts with a code of its own in brackets, then gives the line and column.
    const std::string_view message = error.what();
    fail("json/syntax", {std::string(file)}, std::string(trim(message.substr(message.find(']') + 1))));
}

}  // namespace ogrecook
