#pragma once

// The one way that the project reads XML: tinyxml2 behind checked accessors whose errors give the file and line.

#include <functional>
#include <memory>
#include <optional>

#include "formats/base/bytes.h"
#include "formats/base/diagnostic.h"
#include "formats/base/math.h"

namespace tinyxml2 {
class XMLElement;
}

namespace ogrecook {

struct XmlPart;
class XmlWindows;

// A handle that lives no longer than its document or, for a child of a long run, than the call that receives it.
class XmlElement {
public:
    XmlElement() = default;
    XmlElement(const tinyxml2::XMLElement* element, const XmlPart* part) : element_(element), part_(part) {}

    explicit operator bool() const { return element_ != nullptr; }
    std::string_view name() const;
    bool is(std::string_view name) const;
    // Counts the lines before it: ask only for a message.
    Place place() const;
    [[noreturn]] void fail(std::string_view code, std::string message, std::string hint = {}) const;
    // Throws `xml/unknown-element`, with the likeliest of the names that may stand here.
    [[noreturn]] void failUnknown(std::initializer_list<std::string_view> expected) const;

    // Attributes. Those without a fallback throw `xml/missing-attribute`; a value of the wrong kind throws
    // `xml/bad-value`. Reals are finite.
    std::optional<std::string_view> find(std::string_view attribute) const;
    std::string_view text(std::string_view attribute) const;
    std::string_view text(std::string_view attribute, std::string_view fallback) const;
    float real(std::string_view attribute) const;
    float real(std::string_view attribute, float fallback) const;
    uint32_t whole(std::string_view attribute, uint32_t largest = UINT32_MAX) const;
    bool flag(std::string_view attribute, bool fallback) const;
    // From x, y and z.
    Vec3 vector() const { return {real("x"), real("y"), real("z")}; }
    [[noreturn]] void failValue(std::string_view attribute, std::string_view expected) const;

    // Null where there is none.
    XmlElement firstChild() const;
    XmlElement nextSibling() const;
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
    bool operator==(const XmlElement& other) const { return element_ == other.element_; }

private:
    friend class XmlWindows;

    const tinyxml2::XMLElement* element_ = nullptr;
    const XmlPart* part_ = nullptr;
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

// The children of a long run (faces, vertices, keys), parsed a window at a time on all threads. A whole tinyxml2
// document takes seven times its text in memory; a window stays in the processor's cache.
class XmlWindows {
public:
    // A null element has no windows.
    explicit XmlWindows(XmlElement run);

    size_t count() const;
    // Calls read(window, firstChild) for each window, in parallel.
    void forEach(const std::function<void(size_t, XmlElement)>& read) const;

    // Calls read(child, items) for each child, and joins what the calls add to `items` in the order of the text.
    template <class Item, class Read>
    std::vector<Item> collect(const Read& read) const {
        std::vector<std::vector<Item>> parts(count());
        forEach([&](size_t window, XmlElement child) {
            thread_local std::vector<Item> items;
            for (items.clear(); child; ++child) read(child, items);
            parts[window] = items;
        });
        if (parts.size() == 1) return std::move(parts.front());
        size_t total = 0;
        for (const std::vector<Item>& part : parts) total += part.size();
        std::vector<Item> all;
        all.reserve(total);
        for (const std::vector<Item>& part : parts) all.insert(all.end(), part.begin(), part.end());
        return all;
    }

private:
    XmlElement run_;
};

}  // namespace ogrecook
