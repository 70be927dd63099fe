// The group `api`: each public call of a solver alone, through C++ and through C. A call that only
// queues is timed with the tick that applies it. The floor is a plain tick.
#pragma once

#include "c_api.hpp"
#include "workload.hpp"

#include <wildfire/checkpoint.hpp>
#include <wildfire/save.hpp>
#include <wildfire/subscription.hpp>

#include <array>
#include <functional>
#include <utility>

namespace wildfire::bench {

/// Owns a handle of the C API.
template <typename Handle, WfResult (*Destroy)(Handle)>
class CHandle {
public:
    CHandle() = default;
    ~CHandle() { reset(); }
    CHandle(const CHandle&) = delete;
    CHandle& operator=(const CHandle&) = delete;

    /// Destroys the object, and returns the address for a function that creates the next.
    Handle* reset() {
        if (handle_.id != 0)
            Destroy(std::exchange(handle_, {}));
        return &handle_;
    }

    operator Handle() const { return handle_; } // NOLINT(google-explicit-constructor)

private:
    Handle handle_ = {};
};

struct ApiStart {
    const Device& device;
    const Save& save;
    bool isC;
};

/// The base of a subject: the solvers of one row, which start from the same save in each language.
/// A subject has makeSave(device, size), tick() and digest().
class ApiSubject : public ApiStart {
public:
    explicit ApiSubject(const ApiStart& start);

    /// Calls `read(arguments..., buffer, capacity, count)`, with a buffer that grows until the
    /// result fits.
    template <typename Value, typename Read, typename... Arguments>
    WfResult readList(Read read, const Arguments&... arguments) {
        std::size_t count = 0;
        const auto readOnce = [&] {
            return read(arguments..., reinterpret_cast<Value*>(buffer_.data()),
                        buffer_.size() / sizeof(Value), &count);
        };
        if (const WfResult result = readOnce(); result != WF_SHORT_BUFFER)
            return result;
        buffer_.resize(count * sizeof(Value));
        return readOnce();
    }

    /// The address of a result that the row ignores. A `structSize` is set.
    template <typename Value>
    Value* getOutput() {
        static Value value = {};
        if constexpr (requires { value.structSize; })
            value.structSize = sizeof value;
        return &value;
    }

    CHandle<WfDevice, wfDeviceDestroy> cDevice;
    CHandle<WfSave, wfSaveDestroy> cSave;
    CHandle<WfCheckpoint, wfCheckpointDestroy> cCheckpoint;

private:
    std::vector<std::byte> buffer_;
};

enum class Timing { Alone, WithTick };

template <typename Subject>
struct ApiCall {
    const char* name;
    Timing timing;
    void (*callCpp)(Subject& subject);
    WfResult (*callC)(Subject& subject) = nullptr; ///< Null if C has no such call.
    void (*prepare)(Subject& subject) = nullptr;   ///< Before each sample; not timed.
};

/// Times `call` against `tick`, with `prepare` before each sample and a tick after it.
Result timeAgainstTick(const Case& row, const std::function<void()>& tick,
                       const std::function<void()>& prepare, const std::function<void()>& call);

/// Building a scene takes longer than timing a call, so consecutive rows share its saves.
const Save& getCachedSave(Save (*makeSave)(const Device& device, Size size), const Device& device,
                          Size size);

/// Adds the rows NAME and, if `hasC`, NAME-c.
void addApiRows(std::vector<Workload>& workloads, const char* name, bool hasC,
                const std::vector<Size>& sizes, decltype(Workload::run) run);

template <typename Subject, const auto& Calls>
Result timeApiCall(const Device& device, const Case& row, Pacing /*pacing*/) {
    const bool isC = row.workload.ends_with("-c");
    const std::string_view name(row.workload.data(), row.workload.size() - (isC ? 2 : 0));
    const ApiCall<Subject>& call = *std::ranges::find(Calls, name, &ApiCall<Subject>::name);
    Subject subject({device, getCachedSave(Subject::makeSave, device, row.size), isC});
    const auto prepare = [&] {
        if (call.prepare != nullptr)
            call.prepare(subject);
    };
    Result result = timeAgainstTick(
        row, [&] { subject.tick(); }, prepare,
        [&] {
            if (isC)
                checkResult(call.callC(subject));
            else
                call.callCpp(subject);
            if (call.timing == Timing::WithTick)
                subject.tick();
        });
    result.digest = subject.digest();
    return result;
}

template <typename Subject, const auto& Calls>
void addApiWorkloads(std::vector<Workload>& workloads, const std::vector<Size>& sizes) {
    for (const ApiCall<Subject>& call : Calls)
        addApiRows(workloads, call.name, call.callC != nullptr, sizes, timeApiCall<Subject, Calls>);
}

template <typename Snapshot>
const Snapshot& requirePart(const std::optional<Snapshot>& part) {
    if (!part)
        throw Error(ErrorCode::InvalidState, "the benchmark's save lacks one of its solvers");
    return *part;
}

/// The value of a wfDefault function.
template <typename Struct>
Struct getCDefault(WfResult (*writeDefault)(Struct*, std::size_t)) {
    Struct value = {};
    checkResult(writeDefault(&value, sizeof value));
    return value;
}

/// Calls `create(arguments..., handle)`, and destroys the object at once.
template <typename Handle, typename Create, typename... Arguments>
WfResult createAndDestroy(WfResult (*destroy)(Handle), Create create,
                          const Arguments&... arguments) {
    Handle handle = {};
    checkResult(create(arguments..., &handle));
    return destroy(handle);
}

/// Calls a wf...SubscribeToRestores function, and ends the subscription.
template <typename Subscribe, typename Handle>
WfResult subscribeAndCancel(Subscribe subscribe, const Handle& solver) {
    const WfRestoreListener listener = [](const WfRestoreEvent*, void*) {
    };
    return createAndDestroy(wfSubscriptionDestroy, subscribe, solver, listener, nullptr);
}

/// The same through C++, where a solver also has listeners for its ticks.
template <typename Solver>
void subscribeAndCancel(Solver& solver) {
    const Subscription restores = solver.subscribeToRestores([](const RestoreEvent&) {});
    if constexpr (requires { solver.ticksInFlight(); })
        const Subscription ticks = solver.subscribe([](const auto&) {});
}

/// The result of a wf...Digest function.
template <typename Handle>
Digest getCDigest(WfResult (*getDigest)(Handle, std::uint64_t*),
                  std::type_identity_t<Handle> handle) {
    Digest digest;
    checkResult(getDigest(handle, &digest.value));
    return digest;
}

void addFireApiWorkloads(std::vector<Workload>& workloads);
void addConsequenceApiWorkloads(std::vector<Workload>& workloads);
void addStructureApiWorkloads(std::vector<Workload>& workloads);
void addSandApiWorkloads(std::vector<Workload>& workloads);
void addWaterApiWorkloads(std::vector<Workload>& workloads);
void addWorldApiWorkloads(std::vector<Workload>& workloads);

} // namespace wildfire::bench
