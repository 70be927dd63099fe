wildfire_add_tests(cpu SOURCES thread_pool_test.cpp LIBRARIES wildfire::runtime)
