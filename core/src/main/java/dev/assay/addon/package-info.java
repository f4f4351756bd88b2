/** The parts of the engine that Assay's own add-ons use. They can change in any release. */
package dev.assay.addon;
