# These examples check their own results, and print a summary only if all checks pass.

add_test(NAME examples.StreamedWorld COMMAND streamed_world)
add_test(NAME examples.vulkan.StreamedWorld COMMAND streamed_world)
set_tests_properties(examples.vulkan.StreamedWorld PROPERTIES
    ENVIRONMENT WILDFIRE_BACKEND=vulkan LABELS slow TIMEOUT 1200)
set_tests_properties(examples.StreamedWorld examples.vulkan.StreamedWorld PROPERTIES
    PASS_REGULAR_EXPRESSION "walked 10000 cells and back.*\n[1-9][0-9]+ cells burn.*near the end")

if(TARGET rollback_peers)
    add_test(NAME examples.RollbackPeers COMMAND rollback_peers 600)
    add_test(NAME examples.RollbackPeersFor10000Ticks COMMAND rollback_peers)
    set_tests_properties(examples.RollbackPeersFor10000Ticks PROPERTIES LABELS slow TIMEOUT 1200)
    set_tests_properties(examples.RollbackPeers examples.RollbackPeersFor10000Ticks PROPERTIES
        PASS_REGULAR_EXPRESSION "[1-9][0-9]+ rollbacks of up to 8 ticks.*a late joiner agrees")
endif()
