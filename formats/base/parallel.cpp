#include "formats/base/parallel.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <utility>
#include <vector>

#include "formats/base/os_threads.h"

namespace ogrecook {
namespace {

std::atomic<unsigned> chosenThreadCount = 0;

// One call of parallelFor.
struct Batch {
    const std::function<void(size_t)>& task;
    const size_t count;
    const Batch* parent;  // the batch whose task made the call
    std::atomic<size_t> next = 0;
    // Guarded by the pool's mutex:
    size_t helpers = 0;
    size_t failedIndex = SIZE_MAX;
    std::exception_ptr failure;

    bool isWithin(const Batch* outer) const { return this == outer || (parent != nullptr && parent->isWithin(outer)); }
};

thread_local const Batch* runningBatch = nullptr;

class Pool {
public:
    void run(Batch& batch) {
        std::unique_lock lock(mutex_);
        open_.push_back(&batch);
        growTo(std::min<size_t>(threadCount() - 1, workers_ + batch.count - 1));
        changed_.notify_all();
        drain(batch, lock);
        // A helper may be inside one long task that has parallel work of its own.
        while (batch.helpers > 0) helpOrWait(lock, &batch);
        std::erase(open_, &batch);
    }

private:
    void growTo(size_t workers) try {
        for (; workers_ < workers; ++workers_) {
            os::startThread([this] {
                std::unique_lock lock(mutex_);
                while (true) helpOrWait(lock, nullptr);
            }).detach();
        }
    } catch (const std::system_error&) {
        // Under a limit on threads or memory, those that exist do the work.
    }

    // Prefers the oldest batch, whose tasks are the largest. A waiting caller takes only work that its own batch
    // made: any other could need a lock that the caller holds.
    void helpOrWait(std::unique_lock<std::mutex>& lock, const Batch* waitingFor) {
        const auto found = std::find_if(open_.begin(), open_.end(), [&](const Batch* each) {
            return each->next < each->count && (waitingFor == nullptr || each->isWithin(waitingFor));
        });
        if (found == open_.end()) return changed_.wait(lock);
        Batch& batch = **found;
        ++batch.helpers;
        drain(batch, lock);
        if (--batch.helpers == 0) changed_.notify_all();
    }

    void drain(Batch& batch, std::unique_lock<std::mutex>& lock) {
        lock.unlock();
        const Batch* outer = std::exchange(runningBatch, &batch);
        for (size_t index = batch.next++; index < batch.count; index = batch.next++) {
            try {
                batch.task(index);
            } catch (...) {
                const std::lock_guard guard(mutex_);
                batch.next = batch.count;
                if (index < batch.failedIndex) {
                    batch.failedIndex = index;
                    batch.failure = std::current_exception();
                }
            }
        }
        runningBatch = outer;
        lock.lock();
    }

    std::mutex mutex_;
    std::condition_variable changed_;
    std::vector<Batch*> open_;
    size_t workers_ = 0;
};

}  // namespace

unsigned threadCount() {
    if (chosenThreadCount == 0) chosenThreadCount = os::processorCount();
    return chosenThreadCount;
}

void setThreadCount(unsigned count) { chosenThreadCount = count; }

void parallelFor(size_t count, const std::function<void(size_t)>& task) {
    if (count < 2 || threadCount() < 2) {
        for (size_t index = 0; index < count; ++index) task(index);
        return;
    }
    static Pool& pool = *new Pool;  // never destroyed: its threads wait on it until the process ends
    Batch batch{task, count, runningBatch};
    pool.run(batch);
    if (batch.failure) std::rethrow_exception(batch.failure);
}

void parallelRanges(size_t count, size_t grain, const std::function<void(size_t, size_t)>& task) {
    parallelFor((count + grain - 1) / grain,
                [&](size_t index) { task(index * grain, std::min(count, (index + 1) * grain)); });
}

void Background::start(std::function<void()> work) {
    finish();
    thread_ = os::startThread([this, work = std::move(work)] {
        try {
            work();
        } catch (...) {
            failure_ = std::current_exception();
        }
    });
}

void Background::finish() {
    thread_ = {};
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

}  // namespace ogrecook
