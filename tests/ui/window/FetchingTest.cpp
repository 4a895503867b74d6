#include "tests/ui/window/LoopbackServer.h"
#include "tests/ui/window/WindowFixture.h"
#include "ui/document/RunProcess.h"
#include "ui/window/FetchBar.h"

#include <QPlainTextEdit>

namespace stagelight {
namespace {

using testing::HasSubstr;

class FetchingTest : public testing::Test {
protected:
    FetchingTest() { server.serve("/tide.txt", "ebb"); }

    static std::string programReading(const std::string &url) {
        return "from urllib.request import urlopen\nprint(urlopen('" + url + "').read().decode())\n";
    }

    /// Standard output, then standard error.
    std::string command(QStringList arguments, const std::string &program) const {
        QProcess process;
        process.setWorkingDirectory(app.scratch.path(""));
        process.start(RunProcess::childExecutable(), arguments << app.scratch.write("command.py", program));
        EXPECT_TRUE(becomesTrue([&] { return process.state() == QProcess::NotRunning; }));
        return (process.readAllStandardOutput() + process.readAllStandardError()).toStdString();
    }

    FetchBar &bar() const { return *app.workspace().findChild<FetchBar *>(); }
    bool barSays(const QString &words) const {
        return becomesTrue(
            [&] { return bar().isVisible() && bar().accessibleDescription().contains(words); });
    }
    std::string urlInQuestion() const {
        return bar().findChild<QPlainTextEdit *>()->toPlainText().toStdString();
    }
    void startReading(const std::string &path) {
        app.open("fetch.py", programReading(server.url(path)));
        app.workspace().run();
        ASSERT_TRUE(barSays("wants to download"));
    }

    LoopbackServer server;
    WindowFixture app;
};

TEST_F(FetchingTest, TheCommandLineConnectsOnlyWithItsFlag) {
    const std::string program = programReading(server.url("/tide.txt"));
    for (const QStringList &arguments :
         {QStringList{"run"}, {"steps"}, {"compare", "command.py"}, {"export", "lineage", "-o", "out.dot"}}) {
        EXPECT_THAT(command(arguments, program), HasSubstr("not agreed")) << arguments[0].toStdString();
    }
    EXPECT_EQ(server.connections, 0);
    EXPECT_EQ(command({"run", "--allow-network"}, program), "ebb\n");
    server.serve("/tide.txt", "flow");
    EXPECT_THAT(command({"run"}, program),
                AllOf(testing::StartsWith("ebb\n"), HasSubstr("a copy fetched on")));
    EXPECT_EQ(command({"run", "--allow-network", "--refresh"}, program), "flow\n");
    EXPECT_EQ(server.connections, 2);
}

TEST_F(FetchingTest, ADownloadThatDoesNotArriveWholeFailsAndIsNotKept) {
    server.replies = {{"/short", "HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nebb"},
                      {"/chunks", "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n3\r\nebb\r\n"},
                      {"/huge", "HTTP/1.1 200 OK\r\nContent-Length: 600000000\r\n\r\n"},
                      {"/none", "HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n"}};
    for (const auto &[path, message] : {std::pair("/short", "URLError"),
                                        {"/chunks", "URLError"},
                                        {"/huge", "limit of 500 MB"},
                                        {"/none", "HTTP Error 404"}}) {
        EXPECT_THAT(command({"run", "--allow-network"}, programReading(server.url(path))),
                    HasSubstr(message));
        EXPECT_THAT(command({"run"}, programReading(server.url(path))), HasSubstr("not agreed"));
    }
    EXPECT_THAT(command({"run", "--allow-network", "-c", "spark.stagelight.downloadTimeout=0.05"},
                        programReading(server.url("/silent"))),
                HasSubstr("timed out"));
}

TEST_F(FetchingTest, SavefigNeedsNoDisplayAndATerminalIsToldOfTheChart) {
    EXPECT_THAT(command({"run"}, "import matplotlib.pyplot as plt\nplt.bar(['gull'], "
                                 "[3])\nplt.savefig('bars.svg')\nprint('gull' in open('bars.svg').read())"),
                AllOf(testing::StartsWith("True\n"), HasSubstr("stagelight export chart")));
}

TEST_F(FetchingTest, TheWindowAsksOncePerDocumentAndAgainForAnotherHost) {
    LoopbackServer mirror;
    mirror.serve("/copy.txt", "flow");
    server.redirect("/old?a=b", "/new");
    server.redirect("/new", mirror.url("/copy.txt"));
    startReading("/old?a=b");
    EXPECT_EQ(urlInQuestion(), server.url("/old?a=b"));
    EXPECT_EQ(server.connections, 0);
    app.click(app.button("&Download"));
    ASSERT_TRUE(barSays("redirects"));
    EXPECT_EQ(urlInQuestion(), mirror.url("/copy.txt"));
    EXPECT_EQ(mirror.connections, 0);
    app.click(app.button("&Download"));
    EXPECT_EQ(app.outputOfRun(), "flow\n");

    mirror.serve("/copy.txt", "slack");
    EXPECT_EQ(app.run(), "flow\n");
    EXPECT_TRUE(barSays("that was downloaded on"));
    app.click(app.button("Refre&sh"));
    EXPECT_EQ(app.outputOfRun(), "slack\n");

    app.open("other.py", programReading(server.url("/old?a=b")));
    EXPECT_EQ(app.run(), "slack\n");
    app.click(app.button("Refre&sh"));
    EXPECT_TRUE(barSays("wants to download"));
}

TEST_F(FetchingTest, ALocalFileStandsInAfterARefusal) {
    startReading("/refused.txt");
    app.click(app.button("Do&n"));
    ASSERT_TRUE(barSays("was not downloaded"));
    app.dialogs.chooseFile(app.scratch.write("mine.txt", "neap"));
    app.click(app.button("Use a &local file"));
    EXPECT_EQ(app.outputOfRun(), "neap\n");
    EXPECT_TRUE(barSays("“mine.txt” stands in"));
    EXPECT_EQ(server.connections, 0);
}

TEST_F(FetchingTest, ADownloadCanBeCancelled) {
    startReading("/silent");
    app.click(app.button("&Download"));
    ASSERT_TRUE(barSays("Downloading") && becomesTrue([&] { return server.connections == 1; }));
    app.click(app.button("&Cancel"));
    app.outputOfRun();
    EXPECT_EQ(app.document().runTrace()->outcome, trace::Trace::Outcome::Cancelled);
    EXPECT_FALSE(bar().isVisible());
}

} // namespace
} // namespace stagelight
