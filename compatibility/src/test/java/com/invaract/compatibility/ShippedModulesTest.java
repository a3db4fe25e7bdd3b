package com.invaract.compatibility;

import com.invaract.verification.notification.testing.ModuleRules;

/** Only this module has the command line and the Kafka sink beside all the others. */
class ShippedModulesTest extends ModuleRules {}
