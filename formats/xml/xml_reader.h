#pragma once

// The one way that the project reads XML: tinyxml2 behind checked accessors whose errors give the file and line.

#include <memory>
#include <optional>

#include "formats/base/math.h"
#include "formats/xml/xml_tree.h"

namespace ogrecook {

// A handle that lives no longer than its document or, for a child of a long run, than the call that receives it.
class XmlElement {
public:
    XmlElement() = default;
    XmlElement(const XmlNode* node, const XmlOrigin* origin) : node_(node), origin_(origin) {}

    explicit operator bool() const { return node_ != nullptr; }
    std::string_view name() const { return node_->name; }
    bool is(std::string_view name) const { return sameName(node_->name, name); }
    // Counts the lines before it: ask only for a message.
    Place place() const;
    [[noreturn]] void fail(std::string_view code, std::string message, std::string hint = {}) const;
    // Throws `xml/unknown-element`, with the likeliest of the names that may stand here.
    [[noreturn]] void failUnknown(std::initializer_list<std::string_view> expected) const;

    // Attributes. Those without a fallback throw `xml/missing-attribute`; a value of the wrong kind throws
    // `xml/bad-value`. Reals are finite.
    std::optional<std::string_view> find(std::string_view attribute) const {
        for (const XmlAttribute& each : node_->attributes) {
            if (sameName(each.name, attribute)) return each.value;
        }
        return std::nullopt;
    }
    std::string_view text(std::string_view attribute) const {
        const std::optional<std::string_view> value = find(attribute);
        if (!value) failMissing(attribute);
        return *value;
    }
    std::string_view text(std::string_view attribute, std::string_view fallback) const;
    float real(std::string_view attribute) const;
    float real(std::string_view attribute, float fallback) const;
    uint32_t whole(std::string_view attribute, uint32_t largest = UINT32_MAX) const;
    bool flag(std::string_view attribute, bool fallback) const;
    // From x, y and z.
    Vec3 vector() const { return {real("x"), real("y"), real("z")}; }
    [[noreturn]] void failValue(std::string_view attribute, std::string_view expected) const;

    // Null where there is none.
    XmlElement firstChild() const { return {node_->firstChild, origin_}; }
    XmlElement nextSibling() const { return {node_->nextSibling, origin_}; }
    XmlElement child(std::string_view name) const;
    // Throws `xml/missing-element`.
    XmlElement requiredChild(std::string_view childName) const;
    // Throws `xml/unknown-element` at the first child that has another name.
    void allowChildren(std::initializer_list<std::string_view> names) const;
    // Likewise, and `xml/repeated-element` at a second child of one name, which a reader would pass over.
    void allowSingleChildren(std::initializer_list<std::string_view> names) const;

    // An element is a range of its children: for (XmlElement child : parent).
    XmlElement begin() const { return firstChild(); }
    XmlElement end() const { return {}; }
    XmlElement operator*() const { return *this; }
    XmlElement& operator++() { return *this = nextSibling(); }
    bool operator==(const XmlElement& other) const { return node_ == other.node_; }

private:
    friend class XmlWindows;

    // Most names are a letter or two long, too short for a call of memcmp to pay.
    static bool sameName(std::string_view a, std::string_view b) {
        if (a.size() != b.size()) return false;
        return a.size() > 2 ? a == b : a.empty() || (a.front() == b.front() && a.back() == b.back());
    }
    [[noreturn]] void failMissing(std::string_view attribute) const;

    const XmlNode* node_ = nullptr;
    const XmlOrigin* origin_ = nullptr;
};

// The name of the first element, if the bytes start as XML does; else empty. It looks at the first few kilobytes.
std::string topElementName(ByteSpan contents);

class XmlDocument {
public:
    // Takes UTF-8, UTF-16 with a byte order mark, or the encoding that the declaration names. Throws `xml/syntax`.
    // The content of elements named in `longRuns` is left unparsed: read it with XmlWindows.
    XmlDocument(const Blob& contents, std::string_view file, std::initializer_list<std::string_view> longRuns = {});
    ~XmlDocument();

    XmlElement root() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace ogrecook
