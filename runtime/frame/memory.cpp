#include "runtime/frame/memory.h"

#include "formats/base/os.h"

namespace ogrecook::runtime {
namespace {

// A crowd fills tens of megabytes once, and a huge page takes one fault for 512. Other jobs do without: in a virtual
// machine that hands free memory back to its host, huge pages made some of them twice as slow.
class HugePageSource : public std::pmr::memory_resource {
    void* do_allocate(std::size_t size, std::size_t alignment) override {
        void* block = std::pmr::new_delete_resource()->allocate(size, alignment);
        os::preferHugePages(block, size);
        return block;
    }

    void do_deallocate(void* block, std::size_t size, std::size_t alignment) override {
        std::pmr::new_delete_resource()->deallocate(block, size, alignment);
    }

    bool do_is_equal(const std::pmr::memory_resource& other) const noexcept override { return this == &other; }
};

}  // namespace

std::pmr::memory_resource* FrameMemory::blockSource() {
    static HugePageSource source;
    return &source;
}

}  // namespace ogrecook::runtime
