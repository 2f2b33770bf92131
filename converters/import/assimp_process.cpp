#include "converters/import/assimp_process.h"

#include "converters/import/assimp_library.h"
#include "converters/import/names.h"
#include "formats/archive/resources.h"
#include "formats/base/paths.h"

namespace ogrecook {
namespace {

// Processor time: a hundred times what a sound file takes.
constexpr uint64_t kAssimpBaseSeconds = 20;
constexpr uint64_t kAssimpSecondsPerMebibyte = 5;

// What the child sends. A question is a file's name, and its answer is whether there is one and its bytes.
enum class ChildMessage : uint8_t { Question, Refusal, Scene };

// One walk over a value both sends and receives it, so that the two cannot disagree.
class Transfer {
public:
    enum class Way { Out, In };

    Transfer(os::Link& link, Way way) : link_(link), way_(way) {}

    template <class T>
    void operator()(T& value) const {
        if constexpr (std::is_trivially_copyable_v<T>) {
            bytes(&value, sizeof value);
        } else if constexpr (requires { value.members(); }) {
            std::apply([this](auto&... members) { ((*this)(members), ...); }, value.members());
        } else {
            size_t count = value.size();
            (*this)(count);
            value.resize(count);
            if constexpr (std::is_trivially_copyable_v<typename T::value_type>) {
                bytes(value.data(), count * sizeof(value[0]));
            } else {
                for (auto& item : value) (*this)(item);
            }
        }
    }

private:
    void bytes(void* first, size_t size) const {
        const std::span<uint8_t> all(static_cast<uint8_t*>(first), size);
        way_ == Way::Out ? link_.write(all) : link_.read(all);
    }

    os::Link& link_;
    Way way_;
};

template <class... T>
void sendOver(os::Link& link, T... values) {
    (Transfer(link, Transfer::Way::Out)(values), ...);
}

template <class T>
T receiveFrom(os::Link& link) {
    T value{};
    Transfer(link, Transfer::Way::In)(value);
    return value;
}

// Assimp knows the source by its bare name.
void readAsChild(const ImportSource& source, os::Link& parent) {
    const std::string ownName(fileNameOf(source.path));
    uint64_t bytesRead = 0;
    const auto allowTimeFor = [&](const Blob& file) {
        bytesRead += file.size();
        os::limitProcessorSeconds(kAssimpBaseSeconds + (kAssimpSecondsPerMebibyte * bytesRead >> 20));
        return file;
    };
    allowTimeFor(source.contents);
    auto result = runAssimp(ownName, [&](std::string_view name) -> std::optional<Blob> {
        if (fileNameOf(name) == ownName) return source.contents;
        sendOver(parent, ChildMessage::Question, std::string(name));
        if (!receiveFrom<bool>(parent)) return std::nullopt;
        return allowTimeFor(Blob::from(receiveFrom<Bytes>(parent)));
    });
    if (auto* scene = std::get_if<AssimpScene>(&result))
        return sendOver(parent, ChildMessage::Scene, std::move(*scene));
    sendOver(parent, ChildMessage::Refusal, std::get<std::string>(result));
}

[[noreturn]] void failWithoutScene(os::ChildProcess::End end, const std::string& file) {
    switch (end) {
        case os::ChildProcess::End::Killed:
            failEnvironment("system/out-of-memory", {file}, "Assimp ran out of memory on this file, or was killed");
        case os::ChildProcess::End::OutOfTime:
            fail("import/assimp-crash", {file},
                 fmt::format("Assimp did not finish this file, which is probably damaged, in {} s and {} more a MiB",
                             kAssimpBaseSeconds, kAssimpSecondsPerMebibyte));
        case os::ChildProcess::End::Crashed: break;
    }
    fail("import/assimp-crash", {file}, "Assimp crashed on this file, which is probably damaged");
}

}  // namespace

AssimpProcess::AssimpProcess(const ImportSource& source) : source_(source) {
    openAssimp();  // here, so that it is opened once
    child_.emplace([&](os::Link& parent) { readAsChild(source, parent); });
}

AssimpScene AssimpProcess::awaitScene(Resources& resources, Diagnostics& diagnostics) {
    os::Link& link = child_->link();
    std::string missingLibrary;
    try {
        auto message = receiveFrom<ChildMessage>(link);
        for (; message == ChildMessage::Question; message = receiveFrom<ChildMessage>(link)) {
            const std::string name = withoutUriEscapes(receiveFrom<std::string>(link));
            const std::optional<Resource> found = resources.find(name);
            sendOver(link, found.has_value());
            if (found) {
                const Blob contents = resources.read(*found);
                sendOver(link, contents.size());
                link.write(contents.bytes());
            } else if (missingLibrary.empty() && extensionOf(name) == ".mtl") {
                // Other readers probe for optional files, but a missing material library is a loss.
                missingLibrary = fileNameOf(name);
                diagnostics.warning("ref/missing-material-library", {source_.path},
                                    fmt::format("the material library '{}' was not found", missingLibrary),
                                    "add its folder with -I");
            }
        }
        if (message == ChildMessage::Scene) return receiveFrom<AssimpScene>(link);
        fail("import/assimp", {source_.path}, "Assimp cannot read it: " + readableName(receiveFrom<std::string>(link)));
    } catch (const os::LinkBroken&) {
        failWithoutScene(child_->awaitEnd(), source_.path);
    }
}

}  // namespace ogrecook
