#pragma once

#include "formats/base/parallel.h"
#include "formats/xml/xml_reader.h"

namespace ogrecook {

// The children of a long run (faces, vertices, keys), read a window of text at a time on all threads. A whole
// tinyxml2 document would take seven times its text in memory.
class XmlWindows {
public:
    // A null element has no windows.
    explicit XmlWindows(XmlElement run);

    size_t count() const;
    void forEachChild(size_t window, const std::function<void(XmlElement)>& read) const;

    // Calls read(child, items) for each child, and joins what the calls add to `items` in the order of the text.
    template <class Item, class Read>
    std::vector<Item> collect(const Read& read) const {
        std::vector<std::vector<Item>> parts(count());
        parallelFor(parts.size(), [&](size_t window) {
            thread_local std::vector<Item> reused;
            std::vector<Item>& items = reused;
            items.clear();
            forEachChild(window, [&](XmlElement child) { read(child, items); });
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
    const std::vector<size_t>* cuts_ = nullptr;  // null where the document parsed the children itself
};

}  // namespace ogrecook
