#include "project/verify/verify.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <tuple>

#include "converters/jobs/shot_options.h"
#include "formats/base/parallel.h"
#include "formats/base/paths.h"
#include "formats/base/text.h"
#include "project/verify/judge_case.h"

namespace ogrecook::project {
namespace {

using runtime::Backend;

// Opening a device costs about as much as drawing this many cases on it.
constexpr size_t kFewestCasesPerDevice = 8;

bool hasBackend(const std::vector<Backend>& backends, Backend backend) {
    return std::find(backends.begin(), backends.end(), backend) != backends.end();
}

std::vector<const GoldenCase*> chooseCases(const Project& project, const VerifyOptions& options) {
    std::vector<const GoldenCase*> chosen;
    size_t matching = 0;
    for (const GoldenCase& golden : project.goldens) {
        const auto names = [&](const Glob& glob) { return glob.matches(golden.name); };
        if (!options.only.empty() && std::none_of(options.only.begin(), options.only.end(), names)) continue;
        if (matching++ % options.shardCount + 1 == options.shard) chosen.push_back(&golden);
    }
    if (matching == 0) {
        fail("verify/no-cases", {std::string(kProjectFileName)},
             project.goldens.empty() ? "there is no [[golden]] table" : "no golden case has such a name");
    }
    return chosen;
}

// One picture to draw.
struct Drawing {
    CaseResult* result;
    bool isFirstOfCase;
    bool mayRecord;
};

// Adds a case's results, and drawings of those that are not skipped. `results` must not have to grow.
void planCase(const GoldenCase& golden, const VerifyOptions& options, std::vector<CaseResult>& results,
              std::vector<Drawing>& drawings) {
    bool isFirst = true;
    for (size_t index = 0; index < runtime::kBackendNames.size(); ++index) {
        const auto backend = static_cast<Backend>(index);
        const bool isDeclared = golden.backends.empty() || hasBackend(golden.backends, backend);
        if (options.backends.empty() ? !isDeclared : !hasBackend(options.backends, backend)) continue;
        CaseResult& result = results.emplace_back(CaseResult{&golden, backend});
        result.finding.message = isDeclared ? golden.skip : "not among the backends of the case";
        if (!result.finding.message.empty()) continue;
        drawings.push_back({&result, isFirst, options.update && (isFirst || golden.perBackend)});
        isFirst = false;
    }
}

// Draws cases of one backend on one device, one after another.
class Lane {
public:
    Lane(const Project& project, const VerifyOptions& options, Backend backend) : project_(project) {
        Job opening;
        if (!opening.run("", [&] { device_ = runtime::openDevice(backend, options.device); })) {
            absence_ = opening.diagnostics.items().back();
            return;
        }
        const runtime::DeviceDescription description = device_->describe();
        drawnBy_ = fmt::format("{} on {}, {}", toString(backend), description.name, description.driver);
    }

    void run(const Drawing& drawing) {
        CaseResult& result = *drawing.result;
        const auto start = std::chrono::steady_clock::now();
        Job job;
        if (!device_) {
            const bool isOptional = hasBackend(result.golden->optionalBackends, result.backend);
            result.verdict = isOptional ? Verdict::Skipped : Verdict::Failed;
            result.finding = absence_;
        } else if (!job.run("", [&] { drawAndJudge(job, drawing); })) {
            result.verdict = Verdict::Failed;
            result.finding = job.diagnostics.items().back();
        }
        result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }

private:
    void openPack(Job& job, const std::string& name) {
        if (stage_ && name == packName_) return;
        stage_.reset();
        const std::string built = joinPath(project_.header.output, name);
        if (!isFile(built) && !isFile(name)) {
            fail("verify/no-pack", {}, "there is no pack " + built, "run `ogrecook build` first");
        }
        const std::string& path = isFile(built) ? built : name;
        pack_.emplace(job.read(path), path);
        stage_.emplace(runtime::stagePack(*pack_));
        packName_ = name;
    }

    void drawAndJudge(Job& job, const Drawing& drawing) {
        CaseResult& result = *drawing.result;
        result.drawnBy = drawnBy_;
        checkShot(result.golden->shot);
        openPack(job, result.golden->pack);
        const Image picture = device_->draw(stage_->frame(result.golden->shot));
        judgePicture(job, picture, drawing.mayRecord, result);
        if (drawing.isFirstOfCase) result.thumbnail = thumbnailOf(picture);
    }

    const Project& project_;
    std::string packName_;
    std::optional<pack::Pack> pack_;
    std::optional<runtime::Stage> stage_;
    std::unique_ptr<runtime::Device> device_;
    std::string drawnBy_;
    Diagnostic absence_;  // why there is no device
};

// Cuts the drawings into runs of one backend, enough to keep the threads busy. A pack's cases stay together, since a
// device keeps the latest pack.
std::vector<std::span<const Drawing>> splitIntoLanes(std::vector<Drawing>& drawings) {
    std::stable_sort(drawings.begin(), drawings.end(), [](const Drawing& a, const Drawing& b) {
        return std::tie(a.result->backend, a.result->golden->pack) <
               std::tie(b.result->backend, b.result->golden->pack);
    });
    const size_t share = std::max(kFewestCasesPerDevice, (drawings.size() + threadCount() - 1) / threadCount());
    std::vector<std::span<const Drawing>> lanes;
    for (auto begin = drawings.begin(); begin != drawings.end();) {
        const auto end = std::find_if(
            begin, drawings.end(), [&](const Drawing& each) { return each.result->backend != begin->result->backend; });
        const auto size = static_cast<size_t>(end - begin);
        const size_t count = (size + share - 1) / share;
        for (size_t lane = 0; lane < count; ++lane) {
            lanes.emplace_back(begin + size * lane / count, begin + size * (lane + 1) / count);
        }
        begin = end;
    }
    return lanes;
}

// So that the finding stands by itself among those of other cases.
void placeFailure(CaseResult& result) {
    if (result.verdict != Verdict::Failed) return;
    if (result.finding.place.file.empty()) result.finding.place = result.golden->place;
    if (result.finding.fault == Fault::Usage) result.finding.fault = Fault::Input;  // the file is at fault
}

}  // namespace

std::string_view toString(Verdict verdict) {
    constexpr std::string_view kNames[] = {"failed", "recorded", "skipped", "passed"};
    return kNames[static_cast<size_t>(verdict)];
}

std::vector<CaseResult> verify(const Project& project, const VerifyOptions& options) {
    const std::vector<const GoldenCase*> cases = chooseCases(project, options);
    std::vector<CaseResult> results;
    results.reserve(cases.size() * runtime::kBackendNames.size());
    std::vector<Drawing> drawings;
    for (const GoldenCase* golden : cases) planCase(*golden, options, results, drawings);

    std::atomic<size_t> done = 0;
    // The other backends are held against what the first has just recorded.
    for (const bool recording : {true, false}) {
        std::vector<Drawing> round;
        std::copy_if(drawings.begin(), drawings.end(), std::back_inserter(round),
                     [&](const Drawing& drawing) { return drawing.mayRecord == recording; });
        const std::vector<std::span<const Drawing>> lanes = splitIntoLanes(round);
        parallelFor(lanes.size(), [&](size_t index) {
            Lane lane(project, options, lanes[index].front().result->backend);
            for (const Drawing& drawing : lanes[index]) {
                lane.run(drawing);
                placeFailure(*drawing.result);
                if (options.progress) options.progress(++done, drawings.size(), drawing.result->golden->name);
            }
        });
    }
    return results;
}

size_t countVerdicts(const std::vector<CaseResult>& results, Verdict verdict) {
    return std::count_if(results.begin(), results.end(),
                         [&](const CaseResult& each) { return each.verdict == verdict; });
}

std::string summaryOf(const std::vector<CaseResult>& results) {
    std::vector<std::string> parts;
    for (const Verdict verdict : {Verdict::Failed, Verdict::Passed, Verdict::Recorded, Verdict::Skipped}) {
        const size_t count = countVerdicts(results, verdict);
        if (count > 0) parts.push_back(fmt::format("{} {}", count, toString(verdict)));
    }
    return parts.empty() ? "no case in this shard" : join(parts, ", ");
}

}  // namespace ogrecook::project
