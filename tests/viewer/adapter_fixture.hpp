#pragma once

#include "session/replay.hpp"
#include "support/test_files.hpp"
#include "support/wait_until.hpp"
#include "viewer/adapter.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace wildfire::test {

/// Drives an adapter as SceneLoop does, and records it to play.wfr.
class AdapterTest : public testing::Test {
protected:
    std::unique_ptr<viewer::ViewerAdapter> makeAdapter(SceneDescription scene, const char* name) {
        scene.plan.name = name;
        return viewer::makeAdapter({std::make_shared<const SceneDescription>(std::move(scene))},
                                   {device, notifier, &logs});
    }

    void open(SceneDescription scene) { adapter = makeAdapter(std::move(scene), "scene"); }

    void applyTool(std::string_view name, viewer::ToolEvent event) const {
        const std::span<const viewer::Tool> tools = adapter->tools();
        const auto tool = std::ranges::find(tools, name, &viewer::Tool::name);
        ASSERT_NE(tool, tools.end()) << name;
        event.tool = static_cast<int>(tool - tools.begin());
        adapter->applyTool(event);
    }

    void advance(int tickCount) const {
        adapter->submit(tickCount);
        EXPECT_TRUE(waitUntil([&] { return adapter->poll(); }));
    }

    Save saveAndRead() const {
        adapter->save(directory / "now.wfs");
        return readSave(directory / "now.wfs");
    }

    /// Writes the log, and checks that it replays to the session's current digest.
    void expectLogToReplay() const {
        adapter->writeLog();
        const ReplayResult result =
            SessionReplay(readLog(directory / "play.wfr"), "log").run(device);
        EXPECT_FALSE(result.difference);
        EXPECT_EQ(result.digest, adapter->session().digest());
    }

    Device device;
    ScratchDirectory directory;
    viewer::Notifier notifier;
    viewer::LogWriter logs{directory / "play.wfr"};
    std::unique_ptr<viewer::ViewerAdapter> adapter;
};

} // namespace wildfire::test
