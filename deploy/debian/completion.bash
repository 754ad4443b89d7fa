eval "$(onefold completion bash)"
