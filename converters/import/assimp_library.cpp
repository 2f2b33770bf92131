#include "converters/import/assimp_library.h"

#include <assimp/cfileio.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/version.h>

#include <algorithm>
#include <charconv>
#include <list>

#include "converters/import/names.h"
#include "formats/archive/resources.h"
#include "formats/base/os.h"
#include "formats/base/paths.h"
#include "formats/base/text.h"

namespace ogrecook {
namespace {

struct AssimpLibrary {
    os::SharedLibrary library{{OGRECOOK_ASSIMP_LIBRARY}, "libassimp5"};

#define OGRECOOK_FIND(name) library.function<decltype(name)>(#name)
    decltype(&aiImportFileExWithProperties) importFile = OGRECOOK_FIND(aiImportFileExWithProperties);
    decltype(&aiReleaseImport) release = OGRECOOK_FIND(aiReleaseImport);
    decltype(&aiGetErrorString) lastError = OGRECOOK_FIND(aiGetErrorString);
    AssimpMaterialFunctions material{OGRECOOK_FIND(aiGetMaterialFloatArray), OGRECOOK_FIND(aiGetMaterialIntegerArray),
                                     OGRECOOK_FIND(aiGetMaterialString)};
    std::unique_ptr<aiPropertyStore, decltype(&aiReleasePropertyStore)> settings{OGRECOOK_FIND(aiCreatePropertyStore)(),
                                                                                 OGRECOOK_FIND(aiReleasePropertyStore)};

    AssimpLibrary() {
        // Its structs change between minor versions, under one library name.
        const std::string version =
            fmt::format("{}.{}", OGRECOOK_FIND(aiGetVersionMajor)(), OGRECOOK_FIND(aiGetVersionMinor)());
        if (version != OGRECOOK_ASSIMP_VERSION) {
            failEnvironment(
                "import/assimp-version", {},
                fmt::format("Assimp {} is installed, but this build needs {}", version, OGRECOOK_ASSIMP_VERSION));
        }
        const auto set = OGRECOOK_FIND(aiSetImportPropertyInteger);
        set(settings.get(), AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);
        set(settings.get(), AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    }
#undef OGRECOOK_FIND
};

const AssimpLibrary& assimpLibrary() {
    static const AssimpLibrary library;
    return library;
}

// A file in memory, behind Assimp's table of C callbacks.
class MemoryFile {
public:
    explicit MemoryFile(Blob contents) : contents_(std::move(contents)) {
        callbacks_.UserData = reinterpret_cast<aiUserData>(this);
        callbacks_.ReadProc = [](aiFile* file, char* target, size_t size, size_t count) {
            return of(file).read(target, size, count);
        };
        callbacks_.WriteProc = [](aiFile*, const char*, size_t, size_t) { return size_t{0}; };
        callbacks_.TellProc = [](aiFile* file) { return of(file).offset_; };
        callbacks_.FileSizeProc = [](aiFile* file) { return of(file).contents_.size(); };
        callbacks_.SeekProc = [](aiFile* file, size_t offset, aiOrigin origin) {
            return of(file).seek(offset, origin);
        };
        callbacks_.FlushProc = [](aiFile*) {};
    }
    MemoryFile(const MemoryFile&) = delete;
    MemoryFile& operator=(const MemoryFile&) = delete;

    aiFile* callbacks() { return &callbacks_; }

private:
    static MemoryFile& of(aiFile* file) { return *reinterpret_cast<MemoryFile*>(file->UserData); }

    // As fread(): a last item that is cut short is copied, but not counted.
    size_t read(char* target, size_t size, size_t count) {
        if (size == 0) return 0;
        const size_t left = contents_.size() - offset_;
        const size_t taken = count > left / size ? left : count * size;
        std::copy_n(contents_.data() + offset_, taken, target);
        offset_ += taken;
        return taken / size;
    }

    aiReturn seek(size_t offset, aiOrigin origin) {
        const size_t base = origin == aiOrigin_CUR ? offset_ : origin == aiOrigin_END ? contents_.size() : 0;
        if (base + offset > contents_.size()) return aiReturn_FAILURE;
        offset_ = base + offset;
        return aiReturn_SUCCESS;
    }

    Blob contents_;
    size_t offset_ = 0;
    aiFile callbacks_{};
};

// Assimp 5.2 misreads Collada numbers that follow their tag after white space, as several exporters write them.
Blob withoutSpaceAfterTags(std::string_view collada) {
    std::string tight;
    tight.reserve(collada.size());
    for (const char c : collada) {
        if (!isSpace(c) || !tight.ends_with('>')) tight += c;
    }
    return Blob::from(std::move(tight));
}

// The source under its bare name, and the resources under theirs.
class SourceFiles {
public:
    SourceFiles(const ImportSource& source, Resources& resources) : source_(source), resources_(resources) {
        if (extensionOf(source.path) == ".dae") source_.contents = withoutSpaceAfterTags(source.contents.text());
        callbacks_.UserData = reinterpret_cast<aiUserData>(this);
        callbacks_.OpenProc = [](aiFileIO* files, const char* path, const char*) {
            return reinterpret_cast<SourceFiles*>(files->UserData)->open(path);
        };
        callbacks_.CloseProc = [](aiFileIO*, aiFile*) {};
    }

    aiFileIO* callbacks() { return &callbacks_; }
    std::string mainName() const { return std::string(fileNameOf(source_.path)); }
    const std::vector<std::string>& missing() const { return missing_; }
    void rethrowFailure() const {
        if (failure_) std::rethrow_exception(failure_);
    }

private:
    aiFile* open(std::string_view path) noexcept {
        try {
            if (fileNameOf(path) == mainName()) return files_.emplace_back(source_.contents).callbacks();
            const auto found = resources_.find(withoutUriEscapes(path));
            if (found) return files_.emplace_back(resources_.read(*found)).callbacks();
            missing_.emplace_back(fileNameOf(path));
        } catch (...) {
            failure_ = std::current_exception();
        }
        return nullptr;
    }

    ImportSource source_;
    Resources& resources_;
    std::list<MemoryFile> files_;
    std::vector<std::string> missing_;
    std::exception_ptr failure_;
    aiFileIO callbacks_{};
};

}  // namespace

AssimpScene loadAssimpScene(const ImportSource& source, Resources& resources, Diagnostics& diagnostics) {
    constexpr unsigned kSteps = aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_SortByPType |
                                aiProcess_GenUVCoords | aiProcess_TransformUVCoords;
    const AssimpLibrary& assimp = assimpLibrary();
    SourceFiles files(source, resources);

    // The C interface keeps its last error in one unguarded string.
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    const Diagnostic crash{.code = "import/assimp-crash",
                           .place = {printable(source.path)},
                           .message = "Assimp crashed on this file, which is probably damaged; the run cannot go on"};
    const os::CrashNotice notice(toString(crash) + '\n');
    AssimpScene scene(assimp.importFile(files.mainName().c_str(), kSteps, files.callbacks(), assimp.settings.get()),
                      assimp.release);
    files.rethrowFailure();
    if (!scene || !scene->mRootNode) {
        fail("import/assimp", {source.path}, "Assimp cannot read it: " + readableName(assimp.lastError()));
    }
    // Other readers probe for optional files, but a missing material library is a loss.
    const auto library =
        std::ranges::find_if(files.missing(), [](const std::string& name) { return extensionOf(name) == ".mtl"; });
    if (library != files.missing().end()) {
        diagnostics.warning("ref/missing-material-library", {source.path},
                            fmt::format("the material library '{}' was not found", *library), "add its folder with -I");
    }
    return scene;
}

const AssimpMaterialFunctions& assimpMaterialFunctions() { return assimpLibrary().material; }

std::string withoutUriEscapes(std::string_view uri) {
    constexpr int kHexadecimal = 16;
    std::string text;
    for (size_t i = 0; i < uri.size(); ++i) {
        uint8_t byte = 0;
        const bool escaped = uri[i] == '%' && i + 2 < uri.size() &&
                             std::from_chars(&uri[i + 1], &uri[i + 2] + 1, byte, kHexadecimal).ptr == &uri[i + 2] + 1;
        text += escaped ? static_cast<char>(byte) : uri[i];
        if (escaped) i += 2;
    }
    return text;
}

}  // namespace ogrecook
