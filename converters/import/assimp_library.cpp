#include "converters/import/assimp_library.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/version.h>

#include <algorithm>
#include <list>

#include "converters/import/assimp_copy.h"
#include "formats/base/diagnostic.h"
#include "formats/base/os.h"
#include "formats/base/text.h"

namespace ogrecook {
namespace {

struct AssimpLibrary {
    os::SharedLibrary library{{OGRECOOK_ASSIMP_LIBRARY}, "libassimp5"};

#define OGRECOOK_FIND(name) library.function<decltype(name)>(#name)
    decltype(&aiImportFileExWithProperties) importFile = OGRECOOK_FIND(aiImportFileExWithProperties);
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

class AssimpFiles {
public:
    explicit AssimpFiles(const AssimpFileReader& read) : read_(read) {
        callbacks_.UserData = reinterpret_cast<aiUserData>(this);
        callbacks_.OpenProc = [](aiFileIO* files, const char* path, const char*) -> aiFile* {
            auto& self = *reinterpret_cast<AssimpFiles*>(files->UserData);
            std::optional<Blob> contents = self.read_(path);
            return contents ? self.files_.emplace_back(std::move(*contents)).callbacks() : nullptr;
        };
        callbacks_.CloseProc = [](aiFileIO*, aiFile*) {};
    }

    aiFileIO* callbacks() { return &callbacks_; }

private:
    const AssimpFileReader& read_;
    std::list<MemoryFile> files_;
    aiFileIO callbacks_{};
};

}  // namespace

void openAssimp() { assimpLibrary(); }

std::variant<AssimpScene, std::string> runAssimp(const std::string& name, const AssimpFileReader& read) {
    constexpr unsigned kSteps = aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_SortByPType |
                                aiProcess_GenUVCoords | aiProcess_TransformUVCoords;
    const AssimpLibrary& assimp = assimpLibrary();
    AssimpFiles files(read);
    const aiScene* scene = assimp.importFile(name.c_str(), kSteps, files.callbacks(), assimp.settings.get());
    if (scene != nullptr && scene->mRootNode != nullptr) return copyAssimpScene(*scene, assimp.material);
    const std::string cause = assimp.lastError();
    if (cause == std::bad_alloc().what()) throw std::bad_alloc();
    return cause;
}

}  // namespace ogrecook
