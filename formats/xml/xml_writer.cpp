#include "formats/xml/xml_writer.h"

#include <map>
#include <mutex>

#include "formats/base/parallel.h"
#include "formats/base/text.h"

namespace ogrecook {
namespace {

constexpr size_t kFlushSize = size_t{96} << 10;

}  // namespace

XmlWriter::XmlWriter(ByteSink& sink) : sink_(&sink) { put("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"); }

XmlWriter& XmlWriter::attribute(std::string_view name, std::string_view text) {
    startAttribute(name);
    put(escapeMarkup(text));
    put("\"");
    return *this;
}

void XmlWriter::indent() {
    const size_t depth = outerDepth_ + open_.size();
    std::memset(room(depth + 1), '\t', depth);
    used_ += depth;
}

void XmlWriter::end() {
    const std::string_view name = open_.back();
    open_.pop_back();
    if (inStartTag_) {
        put(" />\n");
        inStartTag_ = false;
        return;
    }
    indent();
    put("</");
    put(name);
    put(">\n");
    if (sink_ != nullptr && used_ > kFlushSize) flush();
}

void XmlWriter::grow(size_t size) {
    capacity_ = std::max(2 * (used_ + size), kFlushSize);
    auto larger = std::make_unique_for_overwrite<char[]>(capacity_);
    if (used_ > 0) std::memcpy(larger.get(), buffer_.get(), used_);
    buffer_ = std::move(larger);
}

void XmlWriter::flush() {
    sink_->append(written());
    used_ = 0;
}

void XmlWriter::children(size_t count, size_t grain, const std::function<void(XmlWriter&, size_t)>& write) {
    if (count <= grain || sink_ == nullptr) {
        for (size_t index = 0; index < count; ++index) write(*this, index);
        return;
    }
    closeStartTag();
    flush();
    // Tasks finish nearly in order. Whichever thread finds the next one ready writes it, while the others format.
    std::mutex mutex;
    std::map<size_t, XmlWriter> finished;
    size_t next = 0;
    parallelRanges(count, grain, [&](size_t begin, size_t end) {
        XmlWriter part(outerDepth_ + open_.size());
        for (size_t index = begin; index < end; ++index) write(part, index);
        std::unique_lock lock(mutex);
        finished.emplace(begin, std::move(part));
        while (auto ready = finished.extract(next)) {
            lock.unlock();
            sink_->append(ready.mapped().written());
            lock.lock();
            next += grain;
        }
    });
}

}  // namespace ogrecook
