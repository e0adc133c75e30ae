class Till {
    int total() const& LOCKS_EXCLUDED(mutex_) { return 1; }
    int spare() const && NO_THREAD_SAFETY_ANALYSIS;
};
