// An episode on another thread, whose receipts the window follows as they arrive.
#pragma once

#include "run_plan.h"
#include "ui/common/context.h"

#include <QWidget>

namespace tenon::ui {

class LiveRun : public QObject {
    Q_OBJECT

public:
    /// `window` is the parent of any question about trust.
    LiveRun(Context& context, QWidget* window);

    void start(const RunPlan& plan);
    /// What has been received stays.
    void stop() { m_job.stop(); }
    bool isRunning() const { return m_job.isBusy(); }
    /// To the question that was last `asked`. Nothing fails the call.
    void answer(std::optional<std::string> text);

signals:
    void started();
    void progressed(const tenon::EpisodeProgress& progress);
    void told(const QString& text);
    void asked(const QString& question);
    void finished();

private:
    class Participant;

    void receive(const std::string& receipt, const EpisodeProgress& progress);
    void showReceipts();
    void finish(const Checked<Episode>& episode);

    Context& m_context;
    QWidget* m_window;
    std::string m_name;
    std::string m_receipts; ///< of loose files, which have no file for them
    QTimer m_showSoon;
    std::function<void(std::optional<std::string>)> m_reply;
    Job m_job;
};

/// "7 done, 1 failed, 2 from the store, 412 tokens"
QString progressText(const EpisodeProgress& progress);

} // namespace tenon::ui
