/* The yardstick for start-up time. */
int main(void) { return 0; }
